// Works out how open a place is, how much sun it has, and whether it is verge.

#include "bake.glsl"

const int MOST_LANDMARKS = 12;
const float SHADE_DEPTH = 0.7, VERGE_WIDTH = 0.11, PATH_WIDTH = 0.9, PENUMBRA = 0.03;

uniform usampler2D walls;  // See `Baker._walls_texture`.
uniform sampler2D shadows;
uniform sampler2D landmarks;  // The middle of each, in a row of texels.
uniform vec4 beyond;          // The light outside the map.
uniform vec4 maze_box;
uniform bool has_verge;

in vec3 place;
flat in vec3 normal;

out vec4 baked;

// How much shade falls at two distances from what casts it. It reaches to the middle of a cell.
vec2 shade_at(vec2 range) {
    vec2 near = clamp(1.0 - range / (0.5 - 0.5 * wall_size.y), 0.0, 1.0);
    return near * near * near;
}

float sunlight() {
    vec2 at = in_shadow_map(place + 0.04 * vec3(normal.x, 0.0, normal.z), towards_light, map_size);
    // Nothing that casts a shadow has a ruler's edge.
    vec2 wobble = sin(37.0 * place.zx + 3.0 * sin(17.0 * place.xz)) + sin(13.0 * place.zx);
    at += 0.008 * wobble / map_size.x;
    float sum = 0.0;
    for (int tap = 0; tap < 6; tap++) {
        vec2 offset = vec2(cos(2.4 * tap), sin(2.4 * tap)) * sqrt((tap + 0.5) / 6.0);
        offset *= PENUMBRA / map_size.x;
        float stopped = TALLEST_SHADOW * textureLod(shadows, at + offset, 0.0).r;
        sum += clamp(1.3 + 30.0 * (place.y - stopped), 0.0, 1.0);
    }
    return sum / 6.0;
}

// Broad patches from -1 to 1, fixed in the maze. They hide that an image repeats in every cell.
float patches() {
    vec3 at = place - vec3(maze_box.x, 0.0, maze_box.y);
    vec3 waves = sin(at * vec3(2.3, 7.0, 2.9) + 1.7 * sin(at.zxy * vec3(1.3, 3.7, 5.0) + at.yzx));
    return dot(waves, vec3(0.35, 0.3, 0.35));
}

void main() {
    if (inside_rim(place) < 0.0) discard;
    vec2 point = place.xz + 0.02 * normal.xz, off_centre = fract(point) - 0.5;
    bool west = off_centre.x < 0.0, north = off_centre.y < 0.0;
    uint bits = texelFetch(walls, ivec2(point), 0).r;
    bool beside = (bits & (west ? 8u : 2u)) != 0u, ahead = (bits & (north ? 1u : 4u)) != 0u;
    bool post = (bits & (north ? (west ? 16u : 32u) : (west ? 128u : 64u))) != 0u;
    // Only the nearest wall each way, and the post between them, can shade a point.
    vec2 gap = max(0.5 - 0.5 * wall_size.y - abs(off_centre), 0.0), shade;
    float verge = 0.0, clearing = 1.0;
    if (normal.y == 0.0) {
        float to_corner = normal.x == 0.0 ? (beside ? gap.x : 1.0) : (ahead ? gap.y : 1.0);
        bool is_roofed = towards_light.y == 0.0 && wall_size.x > 0.5;
        float to_level = is_roofed ? min(place.y, wall_size.x - place.y) : place.y;
        shade = shade_at(vec2(to_corner, to_level));
    } else {
        vec2 near = shade_at(gap);
        shade = beside || ahead || !post ? near * vec2(beside, ahead) : vec2(near.x * near.y, 0.0);
        float to_wall = min(beside ? gap.x : 1.0, ahead ? gap.y : 1.0);
        if (post) to_wall = min(to_wall, length(gap));
        vec2 outside = max(max(maze_box.xy - place.xz, place.xz - maze_box.zw), 0.0);
        // How far into the verge it is.
        float depth = max(VERGE_WIDTH - to_wall, length(outside) - PATH_WIDTH);
        for (int number = 0; number < MOST_LANDMARKS; number++) {
            vec2 from = abs(place.xz - texelFetch(landmarks, ivec2(number, 0), 0).xy);
            float range = length(from);
            float lawn = min(0.42 - abs(range - 1.0), min(from.x, from.y) - 0.16);
            depth = max(depth, min(lawn, range - 0.78));
            if (normal.y > 0.0) clearing *= 0.55 + 0.45 * smoothstep(0.3, 0.62, range);
        }
        verge = has_verge ? clamp(0.5 + 6.0 * depth, 0.0, 1.0) : 0.0;
    }
    float openness = clearing * (1.0 - SHADE_DEPTH * shade.x) * (1.0 - SHADE_DEPTH * shade.y);
    if (towards_light.y > 0.0) openness *= 0.8 + 0.2 * patches();
    baked = vec4(0.0, verge, towards_light.y > 0.0 ? sunlight() : 1.0, openness);
    baked = mix(beyond, baked, min(inside_rim(place), 1.0));
}
