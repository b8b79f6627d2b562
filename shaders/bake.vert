// Lays a face of wall, or a strip of floor or ceiling, over its part of the light map.

#include "bake.glsl"

uniform int level;  // 1 for the floor, -1 for the ceiling, and 0 for walls.

in vec4 ends;

out vec3 place;
flat out vec3 normal;

void main() {
    vec2 corner = corner_of(gl_VertexID), ground = mix(ends.xy, ends.zw, corner);
    float up = float(level < 0);
    normal = vec3(0.0, level, 0.0);
    if (level == 0) {
        vec2 along = sign(ends.zw - ends.xy);
        // A little beyond each end, since a lookup there blends in the next texel.
        ground = mix(ends.xy, ends.zw, corner.x) + along * (3.0 * corner.x - 1.5) / map_size.y;
        normal = vec3(-along.y, 0.0, along.x);
        up = band_edge(corner.y);
    }
    place = vec3(ground.x, up * wall_size.x, ground.y);
    gl_Position = drawn_in_map(vec3(ground.x, up, ground.y), normal);
}
