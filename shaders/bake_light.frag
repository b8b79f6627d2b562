// One light's share of a texel. A light is drawn three times, and then once more as bounced light.

#include "bake.glsl"

const float REACH = 3.1;

in vec3 place;
flat in vec3 normal;
flat in vec4 light, aim;

out vec4 baked;

void main() {
    if (inside_rim(place) < 0.0) discard;
    vec3 to_light = light.xyz - place, way = normalize(to_light);
    float range_squared = dot(to_light, to_light);
    float within = max(1.0 - range_squared / (REACH * REACH), 0.0);
    bool is_spot = aim.xyz != vec3(0.0);
    float level;
    if (aim.w < 2.0) {
        float beam = is_spot ? smoothstep(0.78, 0.97, dot(-way, normalize(aim.xyz))) : 1.0;
        float energy = light.w * (0.2 + 0.8 * max(dot(normal, way), 0.0)) / (0.1 + range_squared);
        level = beam * pow(energy / (energy + 3.0), 0.7) / 3.0;
    } else {
        float bounced = is_spot ? 0.012 : towards_light.y > 0.0 ? 0.04 : 0.1;
        level = light.w * bounced / (1.0 + 0.6 * range_squared);
    }
    // The sum has only eight bits, so noise hides its steps.
    vec2 texel = gl_FragCoord.xy + 90.0 * light.xz;
    float noise = fract(52.98 * fract(dot(texel, vec2(0.0671, 0.00584)))) - 0.5;
    level *= within * within * min(inside_rim(place), 1.0);
    level = round(255.0 * level + noise) / 255.0;
    baked = mod(aim.w, 2.0) == 0.0 ? vec4(level, 0.0, 0.0, 0.0) : vec4(0.0, level, 0.0, 0.0);
}
