// The light map's layout. It is a column of six squares: the floor, the ceiling, and the walls that
// face east, west, south and north. A square of walls has a band for each line of the maze. Red and
// green are the two groups of lanterns, blue is the sun, and alpha is how open the place is. In a
// theme with a verge, green is that instead.

const float SQUARES = 6.0;
const float TALLEST_SHADOW = 2.0;  // The height that is 1 in the map of shadows.

float square_of(vec3 normal) {
    return 2.0 * abs(normal.x) + 4.0 * abs(normal.z) + float(normal.x + normal.y + normal.z < 0.0);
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
    return vec2(within.x / size.x, (square_of(normal) + within.y / size.x) / SQUARES);
}

// Where the sun's ray through a point would meet the floor, in the map of shadows.
vec2 in_shadow_map(vec3 place, vec3 towards_light, vec2 size) {
    return (place.xz - towards_light.xz * (place.y / towards_light.y)) / size.x;
}
