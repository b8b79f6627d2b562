// Lighting. With no feature on, none of it is compiled and a colour is left as it is.

#ifdef MODERN
const float GAMMA = 2.2;
#ifdef OVERHEAD
const float LAMP_FALLOFF = 0.06, FOG_DENSITY = 0.02;
#else
const float LAMP_FALLOFF = 0.6, FOG_DENSITY = 0.16;
#endif

vec3 linear(vec3 colour) {
    return pow(colour, vec3(GAMMA));
}

// `openness` is 1 in the open and less in a corner; `shine` is the share that needs no light.
vec3 lit(vec3 paint, vec3 position, vec3 normal, float openness, float gloss, float shine) {
    // Held a little high: a lamp at the very eye would show no relief straight ahead.
    vec3 to_lamp = lamp + vec3(0.0, 0.18, 0.0) - position;
    float range = length(to_lamp);
    to_lamp /= range;
    vec3 beam = linear(lamp_colour) * 2.1 / (1.0 + LAMP_FALLOFF * range * range);
    float facing = 0.15 + 0.85 * max(dot(normal, to_lamp), 0.0);
    float glint = pow(max(dot(normal, normalize(to_lamp - normalize(position))), 0.0), 40.0);

    vec3 light = (beam * facing + ambient * 0.45) * openness;
    vec3 colour = linear(paint) * mix(light, vec3(1.5), shine) + beam * glint * gloss * openness;
    colour = colour * inversesqrt(1.0 + 0.45 * colour * colour);  // Highlights roll off.

    float haze = FOG_DENSITY * range * (1.0 - 0.5 * shine);
    colour = mix(linear(fog_colour), colour, exp(-haze * (0.6 + haze)));
    // Half a step of noise hides the bands in slow gradients. Black stays black.
    float noise = fract(52.98 * fract(dot(gl_FragCoord.xy, vec2(0.0671, 0.00584)))) - 0.5;
    return pow(colour, vec3(1.0 / GAMMA)) + noise / 256.0;
}
#endif

vec3 by_torchlight(vec3 colour, vec3 position) {
#ifdef TORCH
    colour *= 1.0 - smoothstep(0.2, 1.0, distance(position.xz, lamp.xz) / torch);
#endif
    return colour;
}
