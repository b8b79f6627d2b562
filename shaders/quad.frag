#include "frame.glsl"
#include "light.glsl"
#include "prop.glsl"
#include "anisotropic.glsl"

const float BRIGHTEST = 1.25;  // Any more light would bleach a picture.

uniform sampler2D quad_image;

in vec2 uv, map_place, margins;
in vec3 position;
flat in vec3 ambient, sunlight;
flat in float opacity, unlit;
#include "conditions.glsl"

out vec4 colour;

// The light of the sky and the lanterns.
vec3 placed_light() {
    vec3 light = ambient + lantern_light(now, textureLod(light_map, map_place, 0.0));
    // It is looked up a little towards the eye, clear of any wall that it hangs on.
    return min(SKY ? light + sunlight * sun_at(0.95 * position) : light, BRIGHTEST);
}

void main() {
    colour = ANISOTROPIC ? filtered(quad_image, uv) : texture(quad_image, uv);
    if (colour.a < 0.004 || min(margins.x, margins.y) < 0.0) discard;
    if (SHADOW) {
        // Where there is no sun, there is only a faint shadow.
        float depth = SKY ? 0.12 + 0.45 * textureLod(light_map, map_place, 0.0).b : 1.0;
        colour = vec4(0.0, 0.0, 0.0, colour.a * depth);
    } else if (MODERN) {
        vec3 paint = min(colour.rgb * (1.0 / colour.a), 1.0);
        float shine = HAS_LAMP ? max(shine_of(paint), 0.1) : 0.1, depth = 1.0 / gl_FragCoord.w;
        vec3 shaded = lit(now, paint, placed_light(), position, -position, 0.9, shine, depth);
        colour.rgb = mix(shaded, paint, unlit) * colour.a;
    }
    colour = vec4(dimmed(now, colour.rgb, position), colour.a) * opacity;
    if (IS_REFLECTION) colour *= reflectance(now, position);
}
