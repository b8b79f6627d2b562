#include "sky_shape.glsl"

out vec2 on_screen;

void main() {
    place_sky();
    on_screen = 0.5 * (gl_Position.xy + gl_Position.w);
}
