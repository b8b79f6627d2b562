// Makes a wall, a floor or a ceiling out of an instance: two points on the ground.

#include "frame.glsl"
#include "shapes.glsl"
#include "light.glsl"

// Neighbours overlap by this part of a pixel, so that no crack opens between them. GL may round a
// vertex to a sixteenth.
const float OVERLAP = 0.07;
// Keeps a wall's top and bottom edges from wrapping round to each other's row of texels.
const float INSET = 0.001;
const float CORNER_WIDTH = 0.15;

// Not a constant, or each season's hedge would need shaders of its own.
uniform float bare_share;

in vec4 ends;  // The two points, each as (east, south) of the eye.

out vec2 uv;
out vec2 slant;  // The tangent of the angle at which the eye sees the surface, along u and v.
out vec3 position;
flat out vec3 normal;
flat out vec3 wall_ahead;  // The wall's direction from left to right, and its distance.
flat out int slice_surface;
out vec2 map_place;
out float grain;
flat out vec2 rows_in_map, map_texel;
flat out vec3 ambient, sunlight;
#include "conditions.glsl"

// With no depth buffer, z is free to make GL clip to any range of depths.
float clipping_to(float nearest, float farthest, float depth) {
    return (depth * (farthest + nearest) - 2.0 * farthest * nearest) / (farthest - nearest);
}

void main() {
    hand_on_conditions();
    // Six vertices make a rectangle, and each three after them a triangle.
    int shape = SHAPE == SLICE ? max(gl_VertexID / 3 - 1, WALL) : SHAPE;
    int number = gl_VertexID % 3 + int(gl_VertexID / 3 == 1);
    vec2 corner = vec2(number & 1, number >> 1);
    vec2 left = ends.xy, right = ends.zw;
    vec2 ground = mix(left, right, corner);  // Under this vertex, in a level rectangle.
    if (shape < GROUND || shape == FRINGE) {  // The two points may come in either order.
        bool swapped = left.x * (right.y - left.y) < left.y * (right.x - left.x);
        ground = swapped != (corner.x > 0.5) ? right : left;
    }

    vec2 along = left.y == right.y ? vec2(-sign(left.y), 0.0) : vec2(0.0, sign(left.x));
    wall_ahead = vec3(along, abs(dot(left, along.yx)));
    float top = HEIGHT * wall_height, body = RAGGED ? 1.0 - FRINGE_SHARE : 1.0;
    if (shape == CORNER) {
        // It faces the eye, and is drawn a little nearer, in front of its own walls.
        float across = (corner.x - 0.5) * max(1.0 - bare_share / (0.7 * FRINGE_SHARE), 0.0);
        float up = corner.y * (1.0 - 0.55 * FRINGE_SHARE);
        ground = left + normalize(vec2(-left.y, left.x)) * across * CORNER_WIDTH;
        position = vec3(ground.x, top * up - eye.y, ground.y);
        normal = vec3(right.x, 0.0, right.y);
        float shift = dot(left + eye.xz + vec2(eye_cell & 63), vec2(0.37, 0.61));
        uv = vec2(HEIGHT * up + shift, 1.4 * FRINGE_SHARE * across);
        slant = vec2(0.0);
    } else if (is_upright(shape)) {
        float up = shape == FRINGE ? mix(body - 0.002, 1.0 - bare_share, corner.y) : body * corner.y;
        position = vec3(ground.x, top * up - eye.y, ground.y);
        normal = vec3(-along.y, 0.0, along.x);
        uv = vec2(dot(ground + eye.xz, along), mix(1.0 - INSET, INSET, up));
        slant = vec2(dot(ground, along), position.y);
    } else {
        if (shape < GROUND) ground *= 1.0 - corner.y;
        float level = shape >= BLOCK_TOP ? top * mix(body, 1.0, 0.3) : 0.0;
        if (shape == CEILING) level = HEIGHT;
        position = vec3(ground.x, level - eye.y, ground.y);
        normal = vec3(0.0, shape == CEILING ? -1.0 : 1.0, 0.0);
        // Mirrored overhead, so that it reads the right way round from below. A mosaic of several
        // images repeats every second cell.
        vec2 repeats = OF(REPEATS, surface_of(shape));
        uv = (ground + eye.xz + vec2(eye_cell & 1) * ceil(fract(repeats))) * vec2(1.0, normal.y);
        slant = ground;
    }
    slice_surface = surface_of(shape);
    uv *= OF(REPEATS, slice_surface);
    float standoff = max(abs(dot(vec3(left.x, position.y, left.y), normal)), 1e-3);
    slant /= standoff;

    if (MODERN) {
        vec3 at = shape == CORNER ? vec3(left.x, position.y, left.y) : position;
        map_place = map_at(at, normal);
        rows_in_map = map_rows(normal);
        map_texel = 1.0 / (vec2(1.0, SQUARES) * map_size.x * map_size.y);
        ambient = ambient_on(normal);
        sunlight = 0.85 * sun_on(normal);
    }

    vec3 outward = vec3(-camera_ahead.z, 0.0, camera_ahead.x) * (2.0 * corner.x - 1.0);
    outward.y = normal.y;
    float overlap = OVERHEAD || shape >= GROUND && shape != FRINGE ? 0.0 : OVERLAP / pixels_a_unit;
    gl_Position = projected(position + outward * overlap * dot(position, camera_ahead));
    if (shape == CORNER) gl_Position = projected(position * (1.0 - min(0.08 / length(left), 0.5)));
    vec2 in_pixels = pixels_a_unit * gl_Position.xy / vec2(projection[0].x, projection[1].y);
    grain = dot(in_pixels, vec2(0.7549, 0.5698));

    // Out to this depth a pixel spans no more than a texel and a half, and needs no filtering.
    vec2 texels = OF(TEXELS, slice_surface) * OF(REPEATS, slice_surface);
    float sharpness = 1.5 * pixels_a_unit / max(texels.x, texels.y);
    float crisp_depth = max(sqrt(sharpness * min(standoff, sharpness)), NEAREST);
    // The near pass reaches a little way into the far one, so that no crack opens.
    float beyond = min(0.998 / crisp_depth, 1.0 / crisp_depth - 2.0 * overlap / standoff);
    if (!OVERHEAD && top >= eye.y && !(MODERN && sees_over_walls > 0.0)) {
        float farthest = NEAR ? 1.0 / max(beyond, 0.01) : FARTHEST;
        gl_Position.z = clipping_to(FAR ? crisp_depth : 0.01, farthest, gl_Position.w);
    }
}
