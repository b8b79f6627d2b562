// Makes a wall, a floor or a ceiling out of an instance: two points on the ground.

#include "frame.glsl"
#include "shapes.glsl"

// Neighbours overlap by this part of a pixel, so that no crack opens between them. GL may round a
// vertex to a sixteenth.
const float OVERLAP = 0.07;
// Keeps a wall's top and bottom edges from wrapping round to each other's row of texels.
const float INSET = 0.001;

in vec4 ends;  // The two points, each as (east, south) of the eye.

out vec2 uv;
out vec2 slant;  // The tangent of the angle at which the eye sees the surface, along u and v.
out vec3 position;
flat out vec3 normal;
flat out vec3 wall_ahead;  // The wall's direction from left to right, and its distance.
flat out int slice_surface;
out vec2 to_corners;  // Along a wall, to the inside corner at each end.

// With no depth buffer, z is free to make GL clip to any range of depths.
float clipping_to(float nearest, float farthest, float depth) {
    return (depth * (farthest + nearest) - 2.0 * farthest * nearest) / (farthest - nearest);
}

// How far it is from a point of a wall to the corner past one of its ends. With no corner, it is
// too far to matter.
float to_corner(vec2 point, vec2 end, vec2 other_end) {
    vec2 way = sign(end - other_end), inside = end + eye.xz - 0.001 * way + 0.02 * normal.xz;
    uint side = way.x != 0.0 ? (way.x > 0.0 ? 2u : 8u) : (way.y > 0.0 ? 4u : 1u);
    if ((walls_round(inside) & side) == 0u) return 9.0;
    return dot(floor(inside) + 0.5 + 0.5 * way - eye.xz - point, way);
}

void main() {
    // Six vertices make a rectangle, and each three after them a triangle.
    int shape = SHAPE == SLICE ? max(gl_VertexID / 3 - 1, WALL) : SHAPE;
    int number = gl_VertexID % 3 + int(gl_VertexID / 3 == 1);
    vec2 corner = vec2(number & 1, number >> 1);
    vec2 left = ends.xy, right = ends.zw;
    vec2 ground = mix(left, right, corner);  // Under this vertex, if the shape is a level rectangle.
    if (shape < GROUND) {  // The two points may come in either order.
        bool swapped = left.x * (right.y - left.y) < left.y * (right.x - left.x);
        ground = swapped != (corner.x > 0.5) ? right : left;
    }

    vec2 along = left.y == right.y ? vec2(-sign(left.y), 0.0) : vec2(0.0, sign(left.x));
    wall_ahead = vec3(along, abs(dot(left, along.yx)));
    to_corners = vec2(9.0);
    if (shape == WALL) {
        position = vec3(ground.x, wall_height * corner.y - eye.y, ground.y);
        normal = vec3(-along.y, 0.0, along.x);
        uv = vec2(dot(ground + eye.xz, along), mix(1.0 - INSET, INSET, corner.y));
        slant = vec2(dot(ground, along), position.y);
        if (MODERN && !OVERHEAD) {
            to_corners = vec2(to_corner(ground, left, right), to_corner(ground, right, left));
        }
    } else {
        if (shape < GROUND) ground *= 1.0 - corner.y;
        float level = shape == CEILING ? 1.0 : shape >= BLOCK_TOP ? wall_height : 0.0;
        position = vec3(ground.x, level - eye.y, ground.y);
        normal = vec3(0.0, shape == CEILING ? -1.0 : 1.0, 0.0);
        // Mirrored overhead, so that it reads the right way round from below.
        uv = (ground + eye.xz) * vec2(1.0, normal.y);
        slant = ground;
    }
    slice_surface = surface_of(shape);
    uv *= OF(REPEATS, slice_surface);
    float standoff = max(abs(dot(vec3(left.x, position.y, left.y), normal)), 1e-3);
    slant /= standoff;

    vec3 outward = vec3(-camera_ahead.z, 0.0, camera_ahead.x) * (2.0 * corner.x - 1.0);
    outward.y = normal.y;
    float overlap = OVERHEAD || shape >= GROUND ? 0.0 : OVERLAP / pixels_a_unit;
    gl_Position = projected(position + outward * overlap * dot(position, camera_ahead));

    // Out to this depth a pixel spans no more than a texel and a half, and needs no filtering.
    vec2 texels = OF(TEXELS, slice_surface) * OF(REPEATS, slice_surface);
    float sharpness = 1.5 * pixels_a_unit / max(texels.x, texels.y);
    float crisp_depth = max(sqrt(sharpness * min(standoff, sharpness)), NEAREST);
    // The near pass reaches a little way into the far one, so that no crack opens.
    float beyond = min(0.998 / crisp_depth, 1.0 / crisp_depth - 2.0 * overlap / standoff);
    if (!OVERHEAD && wall_height >= eye.y) {
        float farthest = NEAR ? 1.0 / max(beyond, 0.01) : FARTHEST;
        gl_Position.z = clipping_to(FAR ? crisp_depth : 0.01, farthest, gl_Position.w);
    }
}
