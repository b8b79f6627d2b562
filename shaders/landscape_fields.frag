#include "landscape.glsl"

in float depth;
flat in vec3 paint;

out vec4 colour;

void main() {
    // They fade in as the camera rises. From the ground they would be thinner than a pixel.
    float opacity = clamp(0.3 * (eye.y - 0.5), 0.0, 0.6);
    colour = opacity * vec4(mix(fog_colour, paint, clearness_at(depth)) * brightness, 1.0);
}
