#include "frame.glsl"
#include "light.glsl"

uniform vec3 zenith;

in vec3 position;

out vec4 colour;

void main() {
    colour = vec4(mix(fog_colour, zenith, sqrt(normalize(position).y)) * brightness, 1.0);
}
