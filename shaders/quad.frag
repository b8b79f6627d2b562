#include "frame.glsl"
#include "light.glsl"
#include "prop.glsl"
#include "anisotropic.glsl"

#define OPACITY prop[1].w
#define UNLIT prop[2].w
#define IS_ON_WALL ((FLAGS & 2) != 0)
#define IS_SHADOW ((FLAGS & 4) != 0)

uniform sampler2D quad_image;

in vec2 uv;
in vec3 position;
flat in vec3 normal;

out vec4 colour;

// The light of the sky and the lanterns: a picture has its wall's, and a sprite that of its place.
vec3 placed_light() {
    if (!SKY && !HAS_LANTERNS && HAS_LAMP) return vec3(0.0);
    vec4 bounds = map_bounds(normal);
    vec4 baked = textureLod(light_map, clamp(map_at(position, normal), bounds.xy, bounds.zw), 0.0);
    vec3 light = ambient_on(normal) + lantern_light(baked) * (IS_ON_WALL ? 1.0 : 1.3);
    return SKY ? light + (IS_ON_WALL ? sun_on(normal) * baked.b : 0.6 * direct_light * sun_at(position)) : light;
}

void main() {
    colour = ANISOTROPIC ? filtered(quad_image, uv) : texture(quad_image, uv);
    if (colour.a < 0.004 || outside_gap(position)) discard;
    if (MODERN && IS_SHADOW) {
        // Where there is no sun, there is only a faint shadow.
        colour = vec4(0.0, 0.0, 0.0, colour.a * (SKY ? 0.35 + 0.3 * baked_under(position).b : 1.0));
    } else if (MODERN) {
        vec3 paint = min(colour.rgb / colour.a, 1.0);
        float shine = max(shine_of(paint), 0.1), depth = 1.0 / gl_FragCoord.w;
        vec3 shaded = lit(paint, placed_light(), position, -position, 0.9, shine, depth);
        colour.rgb = mix(shaded, paint, UNLIT) * colour.a;
    }
    colour = vec4(dimmed(colour.rgb, position), colour.a) * OPACITY;
    if (IS_REFLECTION) colour *= reflectance(position);
}
