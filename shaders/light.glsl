// Lighting. A software renderer is slow at roots and divisions, so colours stay as the screen has
// them, with a gamma of 2.

#include "light_map.glsl"

// Modern lighting in this frame, as `lighting.py` packs it.
layout(std140) uniform Light {
    vec3 towards_light;
    float baked_share;  // How far the light map applies. It doesn't while the walls are down.
    vec3 direct_light;
    float haze;
    vec3 ambient_light;
    float sees_over_walls;
    vec3 bounced_light;
    float phase;
    vec3 fog_colour;
    float map_is_ready;
    vec2 flames;  // How bright each group of lanterns is.
    vec2 eye_in_map;
    vec2 map_size;
    float night;  // From 0 by day to 1.
};

uniform sampler2D light_map, shadows;

// What each pixel needs of those uniforms and the frame's. A software renderer is slow to read a
// uniform for a pixel, and quick to read a flat input, so vertex shaders pass this on.
struct Conditions {
    vec3 fog_colour;
    float haze;
    vec2 flames;
    float greying;  // At night the eye sees less of a thing's own colour, and more of the light's.
    float brightness;
    vec3 eye;
    float gloss;
    float pixels_a_unit;
    float baked_share;
    float map_is_ready;
    float wall_height;
    float least_alpha;  // Of a ragged edge that may hide what is drawn after it.
};

Conditions conditions() {
    return Conditions(
        fog_colour, haze, flames, 0.35 * night, brightness,
        eye, gloss, pixels_a_unit, baked_share, map_is_ready, wall_height, 0.3 * sees_over_walls
    );
}

const float LAMP_FALLOFF = OVERHEAD ? 0.06 : 0.6, FOG_DENSITY = OVERHEAD ? 0.001 : 0.034;
const float FAR_HAZE = 1.0 / (130.0 * 130.0);  // Even clear air hides the horizon.

// The share of a colour that shines by its own light.
float shine_of(vec3 paint) {
    if (GLOW == 1.0) return 0.0;
    float peak = max(paint.r, max(paint.g, paint.b));
    return clamp((peak - GLOW) * (2.0 / (1.001 - GLOW)), 0.0, 1.0);
}

// The light of the sky, or the ambient light, on a surface that is wide open to it.
vec3 ambient_on(vec3 normal) {
    if (!SKY) return ambient_light;
    // The ground faces sunlit walls, and a wall that faces away from the sun faces sunlit ground.
    float bounced = 0.4 - 0.35 * dot(normal.xz, normalize(towards_light.xz));
    return mix(ambient_light, bounced_light, max(bounced, 0.0));
}

vec3 sun_on(vec3 normal) {
    return direct_light * sqrt(max(dot(normal, towards_light), 0.0));
}

// The light of the lanterns, from a texel of the light map. The brightest is the whitest.
vec3 lantern_light(Conditions now, vec4 baked) {
    if (!HAS_LANTERNS || DAYTIME) return vec3(0.0);
    float level = VERGE ? baked.r * now.flames.x : dot(baked.rg, now.flames);
    return level * (2.0 * LANTERN_COLOUR + level * (0.6 - 0.9 * LANTERN_COLOUR));
}

// Where a position is in the light map.
vec2 map_at(vec3 position, vec3 normal) {
    float up = (position.y + eye.y) / max(HEIGHT * wall_height, 1e-3);
    vec2 place = position.xz + eye_in_map;
    return in_light_map(vec3(place.x, up, place.y), normal, map_size);
}

// The first and last rows of a surface's square. GL keeps a lookup within its columns.
vec2 map_rows(vec3 normal) {
    float inset = 0.5 / (map_size.x * map_size.y);
    return (square_of(normal) + vec2(inset, 1.0 - inset)) / SQUARES;
}

vec2 within_rows(vec2 place, vec2 rows) {
    return vec2(place.x, clamp(place.y, rows.x, rows.y));
}

// How much of the sun reaches a position in the air.
float sun_at(vec3 position) {
    vec3 place = position + vec3(eye_in_map.x, eye.y, eye_in_map.y);
    vec2 at = in_shadow_map(place, towards_light, map_size);
    float stopped = TALLEST_SHADOW * textureLod(shadows, at, 0.0).r;
    return 1.0 - baked_share * clamp(14.0 * (stopped - place.y) - 0.3, 0.0, 1.0);
}

// The texel of the light map for the floor under a position.
vec4 baked_under(vec3 position) {
    vec3 up = vec3(0.0, 1.0, 0.0);
    return textureLod(light_map, within_rows(map_at(position, up), map_rows(up)), 0.0);
}

// The share of a colour that comes through the haze of the open air from this far away.
float clearness_at(float depth, float haze) {
    return 1.0 / (1.0 + depth * (haze + depth * FAR_HAZE));
}

// A surface's colour, through the fog. `light` is all but that of the camera's lamp. `normal` may
// have any length. `openness` is 1 in the open, and less in a corner.
vec3 lit(
    Conditions now, vec3 paint, vec3 light, vec3 position, vec3 normal,
    float openness, float shine, float depth
) {
    // Held a little high: a lamp at the very eye would show no relief straight ahead.
    vec3 to_lamp = (OVERHEAD ? lamp : vec3(0.0)) + vec3(0.0, 0.18, 0.0) - position;
    float range_squared = HAS_LAMP ? dot(to_lamp, to_lamp) : depth * depth;
    if (HAS_LAMP) {
        float facing = max(dot(normal, to_lamp), 0.0);
        facing *= inversesqrt(range_squared * dot(normal, normal));
        float beam = (0.3 + 1.7 * facing) / (1.0 + LAMP_FALLOFF * range_squared);
        float level = (beam + 0.45 * AMBIENT) * openness;
        level = mix(level * (1.0 - 0.17 * level), 1.2, shine);  // Highlights roll off.
        vec3 by_lamp = mix(LAMP_COLOUR, vec3(1.0), shine) * sqrt(level);
        light = HAS_LANTERNS ? light + by_lamp : by_lamp;
    } else if (GLOW < 1.0) {
        light = mix(light, vec3(1.1), shine);
    }
    if (SKY && !DAYTIME) paint.rb = mix(paint.rb, paint.gg, now.greying);
    vec3 colour = paint * light;
    if (!HAS_LAMP) {  // Shade is lifted, and highlights roll off.
        colour = min(colour, 1.8);
        colour *= 1.22 - 0.33 * colour;
    }
    if (SKY) return mix(now.fog_colour, colour, clearness_at(depth, now.haze));
    return mix(FOG_COLOUR, colour, 1.0 / (1.0 + FOG_DENSITY * range_squared * (1.0 - 0.6 * shine)));
}

// How strongly the floor reflects a point: more at a glancing angle, and less the higher it is.
float reflectance(Conditions now, vec3 position) {
    float height = position.y + now.eye.y, depth = height + now.eye.y;
    float steepness = depth * inversesqrt(dot(position.xz, position.xz) + depth * depth);
    return now.gloss * mix(1.0, GLOSS, steepness) * clamp(1.0 - height, 0.0, 1.0);
}

uniform sampler2D explored;  // See `ExploredTexture`.

// The light that stays on explored ground: dim and cool, so that it is not taken for the torch's.
vec3 explored_light(vec3 position) {
    vec2 place = (vec2(eye_cell) + eye.xz + position.xz) / vec2(textureSize(explored, 0));
    return vec3(0.3, 0.34, 0.44) * smoothstep(0.0, 1.0, textureLod(explored, place, 0.0).r);
}

// The last step for every colour, whatever the lighting.
vec3 dimmed(Conditions now, vec3 colour, vec3 position) {
    if (TORCH) {
        vec3 light = vec3(1.0 - smoothstep(0.2, 1.0, distance(position.xz, lamp.xz) / torch));
        colour *= EXPLORED ? max(light, explored_light(position)) : light;
    }
    return DIMMED || MODERN ? colour * now.brightness : colour;
}
