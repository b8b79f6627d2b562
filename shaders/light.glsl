// Lighting. A software renderer is slow at roots and divisions, so light is one number
// until the end, and colours stay as the screen has them, with a gamma of 2.

const float LAMP_FALLOFF = OVERHEAD ? 0.06 : 0.6, FOG_DENSITY = OVERHEAD ? 0.001 : 0.034;

// The share of a colour that shines by its own light.
float shine_of(vec3 paint) {
    if (GLOW == 1.0) return 0.0;
    float peak = max(paint.r, max(paint.g, paint.b));
    return clamp((peak - GLOW) * (2.0 / (1.001 - GLOW)), 0.0, 1.0);
}

// A surface's colour by the lamp, through the fog. `normal` may have any length. `openness` is 1
// in the open, and less in a corner.
vec3 lit(vec3 paint, vec3 position, vec3 normal, float openness, float shine) {
    // Held a little high: a lamp at the very eye would show no relief straight ahead.
    vec3 to_lamp = (OVERHEAD ? lamp : vec3(0.0)) + vec3(0.0, 0.18, 0.0) - position;
    float range_squared = dot(to_lamp, to_lamp);
    float facing = max(dot(normal, to_lamp), 0.0) * inversesqrt(range_squared * dot(normal, normal));
    float beam = (0.3 + 1.7 * facing) / (1.0 + LAMP_FALLOFF * range_squared);
    float light = (beam + 0.45 * AMBIENT) * openness;
    light = mix(light * (1.0 - 0.17 * light), 1.2, shine);  // Highlights roll off.
    vec3 tint = mix(LAMP_COLOUR, vec3(1.0), shine);
    float clear = 1.0 / (1.0 + FOG_DENSITY * range_squared * (1.0 - 0.6 * shine));
    return mix(FOG_COLOUR, paint * tint * sqrt(light), clear);
}

// How strongly the floor reflects a point: more at a glancing angle, and less the higher it is.
float reflectance(vec3 position) {
    float height = position.y + eye.y, depth = height + eye.y;
    float steepness = depth * inversesqrt(dot(position.xz, position.xz) + depth * depth);
    return gloss * mix(1.0, GLOSS, steepness) * clamp(1.0 - height, 0.0, 1.0);
}

uniform sampler2D explored;  // See `ExploredTexture`.

// The light that stays on explored ground: dim and cool, so that it is not taken for the torch's.
vec3 explored_light(vec3 position) {
    vec2 place = (vec2(eye_cell) + eye.xz + position.xz) / vec2(textureSize(explored, 0));
    return vec3(0.3, 0.34, 0.44) * smoothstep(0.0, 1.0, textureLod(explored, place, 0.0).r);
}

// The last step for every colour, whatever the lighting.
vec3 dimmed(vec3 colour, vec3 position) {
    if (TORCH) {
        vec3 light = vec3(1.0 - smoothstep(0.2, 1.0, distance(position.xz, lamp.xz) / torch));
        colour *= EXPLORED ? max(light, explored_light(position)) : light;
    }
    return DIMMED ? colour * brightness : colour;
}
