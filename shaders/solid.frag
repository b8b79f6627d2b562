#include "frame.glsl"
#include "light.glsl"
#include "prop.glsl"
#include "solid.glsl"

uniform sampler2D image;
uniform vec2 mirrored;  // 1 along an axis where every other copy of the image is flipped.

in vec3 position, normal, paint, front, back;
in vec2 uv, margins;

out vec4 colour;

// Users' models are not always closed, or wound one way, so a face is lit from either side.
vec3 lit_here() {
    if (IS_LIT_AT_CORNERS) return gl_FrontFacing ? front : back;
    vec3 albedo = paint, outward = normalize(gl_FrontFacing ? normal : -normal);
    if (TEXTURED) albedo *= texture(image, mix(uv, 1.0 - abs(mod(uv, 2.0) - 1.0), mirrored)).rgb;
    return shaded(conditions(), albedo, position, outward, 1.0 / gl_FragCoord.w);
}

void main() {
    colour = vec4(lit_here(), 1.0);
    if (min(margins.x, margins.y) < 0.0) discard;
    if (IS_REFLECTION) colour *= reflectance(conditions(), position);
}
