// Weather and the rare sights. Each is many rectangles, which move by their numbers alone.

#include "frame.glsl"
#include "light.glsl"
#include "sight.glsl"
#include "sight_parts.glsl"
#include "sights_in_air.glsl"
#include "sights_in_sky.glsl"

void main() {
    int number = gl_VertexID / 6, vertex = gl_VertexID % 3 + gl_VertexID % 6 / 3;
    corner = vec2(vertex & 1, vertex >> 1);
    veil = vec3(0.0);
    if (SHAPE == FALLING) falling(number);
    if (SHAPE == FLIERS) flier(number / WING_PARTS, number % WING_PARTS);
    if (SHAPE == FIREFLIES) firefly(number);
    if (SHAPE == PERCHED) perched();
    if (SHAPE == EYES) eyes();
    if (SHAPE == SPRAY) spray(number);
    if (SHAPE == SKEIN) skein(number / WING_PARTS, number % WING_PARTS);
    if (SHAPE == BALLOONS) balloon(number);
    if (SHAPE == SKY_LANTERNS) sky_lantern(number);
    if (SHAPE == SHOOTING_STAR) shooting_star();
    if (SHAPE == FIREWORKS) firework(number);
    if (SHAPE == RAINBOW) rainbow(number);
    if (SHAPE == AURORA) aurora(number);
}
