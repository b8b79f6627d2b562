// A field: a wash of its crop's colour over the ground.

#include "landscape.glsl"

in vec4 first_side, last_side;  // Two corners each.
in float crop;

out float depth;
flat out vec3 paint;

void main() {
    vec4 side = gl_VertexID < 2 ? first_side : last_side;
    vec2 ground = from_eye((gl_VertexID & 1) == 0 ? side.xy : side.zw);
    // Held a little off the ground, by more than the depth buffer's error.
    gl_Position = projected(vec3(ground.x, -0.99 * eye.y, ground.y));
    depth = gl_Position.w;

    // From dark pasture to ripe corn. Land that is pale, as under snow, shows little of either.
    vec3 pasture = vec3(0.65, 0.75, 0.7) + crop * vec3(1.1, 0.9, 0.4);
    vec3 tint = crop < 0.6 ? pasture : vec3(2.1, 1.35, 1.15) * (0.3 + 0.8 * crop);
    paint = land_colour * mix(tint, vec3(1.0), min(1.1 * land_colour.b, 1.0)) * light_on_land();
}
