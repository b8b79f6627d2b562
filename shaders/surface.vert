#include "frame.glsl"

// An instance is two points on the ground. The first vertex of the draw says what to make of them.
const int WALL = 0;     // Upright between them.
const int FLOOR = 1;    // Level, from the eye out to them.
const int CEILING = 2;  // Likewise.
const int GROUND = 3;   // Level, with them as opposite corners.
const int TOP = 4;      // Likewise, as high as the walls.

// Neighbours overlap by this angle, a small part of a pixel, so that no crack opens between them.
const float OVERLAP = 1e-4;
// Keeps a wall's top and bottom edges from wrapping round to each other's row of texels.
const float INSET = 0.001;

uniform vec2 origin;
uniform float sharpness;  // Pixels to a texel, square on at a distance of one.

in vec4 ends;

out vec2 uv;
out vec2 slant;  // The tangent of the angle at which the eye sees the surface, along u and v.
#if defined(MODERN) || defined(TORCH) || defined(OVERHEAD) || defined(SHADED)
out vec3 position;
flat out vec3 normal;
#else
vec3 position, normal;
#endif

// With no depth buffer, z is free to make GL clip to any range of depths.
float clipping_to(float nearest, float farthest, float depth) {
    return (depth * (farthest + nearest) - 2.0 * farthest * nearest) / (farthest - nearest);
}

void main() {
    int shape = gl_VertexID >> 2;
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1);
    vec2 left = ends.xy + origin, right = ends.zw + origin;
    vec2 ground = mix(left, right, corner);
    if (shape < GROUND) {
        bool swapped = left.x * (right.y - left.y) < left.y * (right.x - left.x);
        ground = swapped != (corner.x > 0.5) ? right : left;
#ifndef OVERHEAD
        ground += vec2(-ground.y, ground.x) * (2.0 * corner.x - 1.0) * OVERLAP;
#endif
    }

    float lift = 0.0;
    if (shape == WALL) {
        vec2 along = ends.y == ends.w ? vec2(-sign(left.y), 0.0) : vec2(0.0, sign(left.x));
        position = vec3(ground.x, wall_height * corner.y - eye.y, ground.y);
        normal = vec3(-along.y, 0.0, along.x);
        uv = vec2(dot(ground + eye.xz, along), mix(1.0 - INSET, INSET, corner.y));
        slant = vec2(dot(ground, along), position.y);
    } else {
        normal = vec3(0.0, shape == CEILING ? -1.0 : 1.0, 0.0);
        if (shape < GROUND) {
            ground *= 1.0 - corner.y;
            lift = normal.y * length(ground) * OVERLAP;  // No crack at the horizon either.
        }
        float level = shape == CEILING ? 1.0 : shape == TOP ? wall_height : 0.0;
        position = vec3(ground.x, level - eye.y, ground.y);
        // Mirrored overhead, so that it reads the right way round from below.
        uv = (ground + eye.xz) * vec2(1.0, normal.y);
        slant = ground;
    }
    float standoff = max(abs(dot(vec3(left.x, position.y, left.y), normal)), 1e-3);
    slant /= standoff;
    gl_Position = projection * vec4(position + vec3(0.0, lift, 0.0), 1.0);

    // Out to this depth a pixel spans no more than a texel and a half, and needs no filtering.
    float crisp_depth = max(sqrt(1.5 * sharpness * min(standoff, 1.5 * sharpness)), NEAREST);
#if defined(NEAR)
    gl_Position.z = clipping_to(0.02, 1.002 * crisp_depth, gl_Position.w);
#elif defined(FAR)
    gl_Position.z = clipping_to(crisp_depth, FARTHEST, gl_Position.w);
#endif
}
