#include "frame.glsl"
#include "light.glsl"
#include "gap.glsl"
#include "anisotropic.glsl"

uniform sampler2D image;
uniform float opacity;

in vec2 uv;
in vec3 position;

out vec4 colour;

void main() {
#ifdef MODERN
    colour = filtered(image, uv);
#else
    colour = texture(image, uv);
#endif
    if (colour.a < 0.004 || outside_gap(position)) discard;
#ifdef MODERN
    vec3 paint = min(colour.rgb / colour.a, 1.0);
    colour.rgb = lit(paint, position, -normalize(position), 0.8, 0.0, 0.1) * colour.a;
#endif
    colour = vec4(by_torchlight(colour.rgb, position), colour.a) * opacity;
}
