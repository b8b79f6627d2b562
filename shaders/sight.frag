#include "frame.glsl"
#include "light.glsl"
#include "sight.glsl"

in vec2 uv;
in vec3 levelled_place;
in vec4 tint;       // With no alpha, the image adds its light to what is behind it.
flat in vec3 veil;  // The haze in front of it.

out vec4 colour;

void main() {
    vec4 texel = texture(image, uv);
    colour = (texel * tint + vec4(veil * texel.a, 0.0)) * clear_of_walls(levelled_place);
}
