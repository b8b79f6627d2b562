// A lantern's halo, and if the theme's lanterns flicker much, its naked flame.

#include "frame.glsl"
#include "light.glsl"
#include "prop.glsl"

#define SIZE prop[1].x
#define OPACITY prop[1].y
#define SEED prop[1].z
#define GROUP prop[1].w

const float NAKED = 0.5, FLAME_HEIGHT = 0.125, TAU = 6.2831853;

in vec2 offset, margins;
in vec3 position;
#include "conditions.glsl"

out vec4 colour;

void main() {
    if (min(margins.x, margins.y) < 0.0) discard;
    float halo = max(1.0 - length(offset) / SIZE, 0.0);
    float strength = mix(now.flames.x, now.flames.y, GROUP);
    float core = max(1.0 - length(offset) / 0.035, 0.0);
    colour = vec4((LANTERN_COLOUR * 0.6 * halo * halo * halo + core * core) * strength, 0.0);
    if (FLICKER >= NAKED) {
        float up = (offset.y + 0.03) / (FLAME_HEIGHT * (0.6 + 0.4 * strength)), time = TAU * phase;
        float sway = 0.010 * sin(7.0 * up - 13.0 * time + SEED);
        sway += 0.004 * sin(15.0 * up - 29.0 * time + 2.0 * SEED);
        float heat = (0.062 * sqrt(max(up, 0.0)) * (1.0 - up) - abs(offset.x + sway * up)) / 0.022;
        vec3 rim = LANTERN_COLOUR * vec3(1.0, 1.1, 0.6), heart = vec3(1.0, 0.97, 0.78);
        vec4 fire = vec4(mix(rim, heart, smoothstep(0.1, 0.85, heat)), 1.0);
        colour = mix(colour, fire, smoothstep(0.0, 0.5, heat) * min(2.0 * strength, 1.0));
    }
    colour = vec4(dimmed(now, colour.rgb, position), colour.a) * OPACITY;
    if (IS_REFLECTION) colour *= reflectance(now, position);
}
