// Walls, floor and ceiling under modern lighting: relief, and soft darkness in the corners.

#include "anisotropic.glsl"

uniform usampler2D corners;  // See `walls_and_posts`.
uniform sampler2D slopes;    // See `slopes_of`.

const float SOFTNESS = 7.0, DEPTH = 0.68, STEEPEST = 2.8;

float shade_from(float range) {
    return 1.0 - DEPTH * exp(-SOFTNESS * max(range, 0.0));
}

// How much of its surroundings a point can see, going by the walls of the cell in front of it.
float openness() {
    vec3 place = position + eye;
    vec2 just_inside = place.xz + normal.xz * 0.02;
    ivec2 cell = clamp(eye_cell + ivec2(floor(just_inside)), ivec2(0), textureSize(corners, 0) - 1);
    vec2 inside = place.xz - vec2(cell - eye_cell);
    bool beyond_maze = any(greaterThan(abs(inside - 0.5), vec2(0.6)));
    uint bits = beyond_maze ? 0u : texelFetch(corners, cell, 0).r;

    // North, east, south, west. A wall doesn't shade itself, or the one across from it.
    vec4 range = vec4(inside.y, 1.0 - inside.x, 1.0 - inside.y, inside.x);
    vec4 walls = vec4(notEqual(uvec4(bits) & uvec4(1, 2, 4, 8), uvec4(0))) * (1.0 - abs(normal.zxzx));
    vec4 shade = 1.0 - walls * DEPTH * exp(-SOFTNESS * max(range, 0.0));
    float open = shade.x * shade.y * shade.z * shade.w;

    if (normal.y == 0.0) {
#ifndef OVERHEAD
        open *= shade_from(1.0 - place.y);
#endif
        return open * shade_from(place.y);
    }
    // Where a wall ends, its shade wraps round the post.
    vec4 posts = vec4(notEqual(uvec4(bits) & uvec4(16, 32, 64, 128), uvec4(0)));
    vec4 to_post = sqrt(range * range + range.wxyz * range.wxyz);
    shade = 1.0 - posts * (1.0 - max(walls, walls.wxyz)) * DEPTH * exp(-SOFTNESS * to_post);
    open *= shade.x * shade.y * shade.z * shade.w;
    bool is_wall_top = normal.y > 0.0 && place.y > 0.001;
    return is_wall_top ? 1.0 : mix(1.0, open, normal.y > 0.0 ? min(4.0 * wall_height, 1.0) : wall_height);
}

vec3 modern_surface() {
    vec3 paint = cycled(filtered(image, uv).rgb);

    vec3 rightward = normal.y == 0.0 ? vec3(normal.z, 0.0, -normal.x) : vec3(1.0, 0.0, 0.0);
    vec3 downward = normal.y == 0.0 ? vec3(0.0, -1.0, 0.0) : vec3(0.0, 0.0, normal.y);
    vec2 slope = relief * STEEPEST * (texture(slopes, uv).rg * 2.0 - 1.0);
    vec3 bumped = normalize(normal - slope.x * rightward - slope.y * downward);

    float peak = max(paint.r, max(paint.g, paint.b));
    float shine = glow < 1.0 ? smoothstep(glow, glow + 0.5 * (1.0 - glow), peak) : 0.0;
    return lit(paint, position, bumped, openness(), 0.035 * peak, shine);
}
