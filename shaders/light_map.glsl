// The light map's layout. It is six squares: the floor above the ceiling, the walls that face east
// above those that face west, and those that face south above those that face north. A square of
// walls has a band for each line of the maze. Red and green are the two groups of lanterns, blue is
// the sun, and alpha is how open the place is. In a theme with a verge, green is that instead.

const float TALLEST_SHADOW = 2.0;  // The height that is 1 in the map of shadows.

vec2 square_of(vec3 normal) {
    return vec2(abs(normal.x) + 2.0 * abs(normal.z), float(normal.x + normal.y + normal.z < 0.0));
}

// Where a point of a surface is in the map. `place` is in cells from the map's corner, and its y is
// a share of the wall's height. `size` is the map's cells, and the texels in each.
vec2 in_light_map(vec3 place, vec3 normal, vec2 size) {
    vec2 within = place.xz;
    if (normal.y == 0.0) {
        within = normal.x == 0.0 ? place.xz : place.zx;
        float inset = 0.5 / size.y;
        float band = clamp(floor(within.y + 0.5), 0.0, size.x - 1.0);
        within.y = band + mix(inset, 1.0 - inset, place.y);
    }
    return (square_of(normal) + within / size.x) / vec2(3.0, 2.0);
}

// Where the sun's ray through a point would meet the floor, in the map of shadows.
vec2 in_shadow_map(vec3 place, vec3 towards_light, vec2 size) {
    return (place.xz - towards_light.xz * (place.y / towards_light.y)) / size.x;
}
