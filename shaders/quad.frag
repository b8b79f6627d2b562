#include "frame.glsl"
#include "light.glsl"
#include "prop.glsl"
#include "anisotropic.glsl"

#define OPACITY prop[1].w
#define UNLIT prop[2].w

uniform sampler2D quad_image;

in vec2 uv;
in vec3 position;

out vec4 colour;

void main() {
    colour = ANISOTROPIC ? filtered(quad_image, uv) : texture(quad_image, uv);
    if (colour.a < 0.004 || outside_gap(position)) discard;
    if (MODERN) {
        vec3 paint = min(colour.rgb / colour.a, 1.0);
        vec3 by_lamp = lit(paint, position, -position, 0.9, max(shine_of(paint), 0.1));
        colour.rgb = mix(by_lamp, paint, UNLIT) * colour.a;
    }
    colour = vec4(dimmed(colour.rgb, position), colour.a) * OPACITY;
    if (IS_REFLECTION) colour *= reflectance(position);
}
