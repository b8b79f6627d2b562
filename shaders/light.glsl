// Lighting. Gamma is taken as 2, since a software renderer pays dearly for `pow`.

const float LAMP_FALLOFF = OVERHEAD ? 0.06 : 0.6, FOG_DENSITY = OVERHEAD ? 0.02 : 0.16;

float peak_of(vec3 paint) {
    return max(paint.r, max(paint.g, paint.b));
}

// The share of a colour that shines by its own light.
float shine_of(vec3 paint) {
    return clamp((peak_of(paint) - glow) * (2.0 / (1.001 - glow)), 0.0, 1.0);
}

// The linear light that leaves a surface. `openness` is 1 in the open, and less in a corner.
vec3 lit(vec3 paint, vec3 position, vec3 normal, float openness, float polish, float shine) {
    // Held a little high: a lamp at the very eye would show no relief straight ahead.
    vec3 to_lamp = lamp + vec3(0.0, 0.18, 0.0) - position;
    float range_squared = dot(to_lamp, to_lamp);
    float facing = max(dot(normal, to_lamp), 0.0) * inversesqrt(range_squared);
    vec3 beam = lamp_colour * (2.0 * openness / (1.0 + LAMP_FALLOFF * range_squared));
    float glint = facing;
    for (int doubling = 0; doubling < 5; doubling++) glint *= glint;

    vec3 light = beam * (0.15 + 0.85 * facing) + ambient * 0.47 * openness;
    return paint * paint * mix(light, vec3(1.5), shine) + beam * (glint * polish);
}

// The colour that linear light has on the screen, after its way through the fog.
vec3 seen(vec3 light, vec3 position, float shine) {
    light *= inversesqrt(1.0 + 0.45 * light * light);  // Highlights roll off.
    float haze = FOG_DENSITY * distance(position, lamp) * (1.0 - 0.5 * shine);
    light = mix(fog_colour, light, exp(-haze * (0.6 + haze)));
    // Half a step of noise hides the bands in slow gradients. Black stays black.
    float noise = fract(52.98 * fract(dot(gl_FragCoord.xy, vec2(0.0671, 0.00584)))) - 0.5;
    return sqrt(light) + noise / 256.0;
}

// How strongly the floor reflects a point: more at a glancing angle, and less the higher it is.
float reflectance(vec3 position) {
    float height = position.y + eye.y, depth = height + eye.y;
    float steepness = depth * inversesqrt(dot(position.xz, position.xz) + depth * depth);
    return gloss * mix(1.0, gloss, steepness) * clamp(1.0 - height, 0.0, 1.0);
}

// The last step for every colour, whatever the lighting.
vec3 dimmed(vec3 colour, vec3 position) {
    if (TORCH) colour *= 1.0 - smoothstep(0.2, 1.0, distance(position.xz, lamp.xz) / torch);
    return DIMMED ? colour * brightness : colour;
}
