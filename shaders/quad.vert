// A rectangle anywhere in the world: a sprite, a picture on a wall, or a shadow on the floor.

#include "frame.glsl"
#include "light.glsl"
#include "prop.glsl"

#define ACROSS prop[1].xyz
#define UPWARD prop[2].xyz
#define OPACITY prop[1].w
#define UNLIT prop[2].w
#define IS_ON_WALL ((FLAGS & 2) != 0)

out vec2 uv;
out vec3 position;
out vec2 map_place, margins;
flat out vec3 ambient, sunlight;
flat out float opacity, unlit;
#include "conditions.glsl"

void main() {
    hand_on_conditions();
    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    position = CENTRE + ACROSS * (2.0 * uv.x - 1.0) + UPWARD * (1.0 - 2.0 * uv.y);
    margins = gap_margins(position);
    opacity = OPACITY;
    unlit = UNLIT;
    // Drawn towards the eye: the same pixels, but in front of a wall or floor that it lies on.
    gl_Position = projected(drawn_at(position) * 0.99);
    if (MODERN) {
        // A picture has its wall's light, and a sprite that of the floor under it.
        vec3 normal = IS_ON_WALL ? round(normalize(cross(ACROSS, UPWARD))) : vec3(0.0, 1.0, 0.0);
        map_place = within_rows(map_at(position, normal), map_rows(normal));
        ambient = ambient_on(normal);
        sunlight = IS_ON_WALL ? sun_on(normal) : 0.6 * direct_light;
    }
}
