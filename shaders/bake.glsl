// What the programs that fill a light map share. Places are in cells from the map's corner.

#include "light_map.glsl"

uniform vec2 map_size;   // Its cells, and the texels in each.
uniform vec2 wall_size;  // Height and thickness.
uniform vec3 towards_light;

// The corner of a rectangle that a vertex is, when two triangles make one.
vec2 corner_of(int vertex) {
    int number = vertex % 3 + int(vertex / 3 == 1);
    return vec2(number & 1, number >> 1);
}

// The share of a wall's height at the bottom or the top edge of its band, half a texel beyond it.
float band_edge(float top) {
    return top + (top - 0.5) / (map_size.y - 1.0);
}

vec4 drawn_in_map(vec3 place, vec3 normal) {
    return vec4(2.0 * in_light_map(place, normal, map_size) - 1.0, 0.0, 1.0);
}

// How far a point is inside the part of the map that is baked. The rim is left plain, since all
// that lies beyond the map takes its light from there.
float inside_rim(vec3 place) {
    vec2 to_edge = min(place.xz, map_size.x - place.xz);
    return min(to_edge.x, to_edge.y) - 0.6;
}
