// A field: a wash of its crop's colour over the ground.

#include "landscape.glsl"

in vec4 first_side, last_side;  // Two corners each.
in float crop;

out float depth;
flat out vec2 density;
flat out vec4 paint, air;

void main() {
    vec4 side = gl_VertexID < 2 ? first_side : last_side;
    vec2 ground = from_eye((gl_VertexID & 1) == 0 ? side.xy : side.zw);
    // Held a little off the ground, by more than the depth buffer's error.
    gl_Position = projected(vec3(ground.x, -0.99 * eye.y, ground.y));
    depth = gl_Position.w;
    density = vec2(haze, FAR_HAZE);

    // From dark pasture to ripe corn. Land that is pale, as under snow, shows little of either.
    vec3 pasture = vec3(0.65, 0.75, 0.7) + crop * vec3(1.1, 0.9, 0.4);
    vec3 tint = crop < 0.6 ? pasture : vec3(1.9, 1.35, 1.3) * (0.3 + 0.8 * crop);
    tint = mix(tint, vec3(1.0), min(1.1 * land_colour.b, 1.0));

    // Fields fade in as the camera rises. From the ground they would be thinner than a pixel.
    float opacity = clamp(0.3 * (eye.y - 0.5), 0.0, 0.55) * (1.0 - 0.6 * night);
    paint = opacity * vec4(min(land_colour * tint * light_on_land(), 1.0) * brightness, 1.0);
    air = opacity * vec4(fog_colour * brightness, 1.0);
}
