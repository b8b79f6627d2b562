#include "frame.glsl"

// An instance is two points on the ground.
const int WALL = 0;  // Upright between them.
const int FAN = 1;   // Level, from the eye out to them: the floor in front of a wall.
const int SLAB = 2;  // Level, with them as opposite corners.

// Neighbours overlap by this angle, a small part of a pixel, so that no crack opens between them.
const float OVERLAP = 1e-4;
// Keeps a wall's top and bottom edges from wrapping round to each other's row of texels.
const float INSET = 0.001;

uniform int shape;
uniform float level;
uniform vec2 origin;

in vec4 ends;

out vec2 uv;
out vec2 slant;  // The tangent of the angle at which the eye sees the surface, along u and v.
#if defined(MODERN) || defined(TORCH) || defined(OVERHEAD)
out vec3 position;
flat out vec3 normal;
#else
vec3 position, normal;
#endif

void main() {
    vec2 left = ends.xy + origin, right = ends.zw + origin;
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec2 ground = mix(left, right, corner);
    if (shape != SLAB) {
        bool swapped = left.x * (right.y - left.y) < left.y * (right.x - left.x);
        ground = swapped != (corner.x > 0.5) ? right : left;
        vec2 outward = vec2(-ground.y, ground.x) * (2.0 * corner.x - 1.0);
#ifndef OVERHEAD
        ground += outward * OVERLAP;
#endif
    }

    if (shape == WALL) {
        vec2 along = ends.y == ends.w ? vec2(-sign(left.y), 0.0) : vec2(0.0, sign(left.x));
        position = vec3(ground.x, level * corner.y - eye.y, ground.y);
        normal = vec3(-along.y, 0.0, along.x);
        uv = vec2(dot(ground + eye.xz, along), mix(1.0 - INSET, INSET, corner.y));
        slant = vec2(dot(ground, along), position.y);
    } else {
        ground *= shape == FAN ? 1.0 - corner.y : 1.0;
        position = vec3(ground.x, level - eye.y, ground.y);
        normal = vec3(0.0, -sign(position.y), 0.0);
        // Mirrored overhead, so that it reads the right way round from below.
        uv = (ground + eye.xz) * vec2(1.0, normal.y);
        slant = ground;
    }
    slant /= max(abs(dot(vec3(left.x, position.y, left.y), normal)), 1e-3);
    // This closes the same kind of crack at the horizon, between floor and ceiling.
    float lift = shape == FAN ? normal.y * length(ground) * OVERLAP : 0.0;
    gl_Position = projection * vec4(position + vec3(0.0, lift, 0.0), 1.0);
}
