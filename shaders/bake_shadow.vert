// Flattens walls and landmarks along the sun's rays. The highest point on each ray is kept.

#include "bake.glsl"

in vec3 place;

out float height;

void main() {
    height = place.y / TALLEST_SHADOW;
    gl_Position = vec4(2.0 * in_shadow_map(place, towards_light, map_size) - 1.0, 0.0, 1.0);
}
