// Walls, floor and ceiling under modern lighting: the light map, relief, a verge, and the walls'
// reflection in a glossy floor.

#include "anisotropic.glsl"

uniform sampler2D verge_image;
uniform sampler2D unblended_map;  // The light map again.

in vec2 map_place;
in float grain;  // The pixel's column and row, weighted and summed, times its depth.
flat in vec2 rows_in_map, map_texel;
flat in vec3 ambient, sunlight;

const float STEEPEST = 5.6;
// Most of a software renderer's time here is spent waiting for texels that are not in the cache.
const float SHARPNESS = 0.8;
const bool IS_TOP = SHAPE == BLOCK_TOP || SHAPE == WALL_TOP;

vec4 looked_up(sampler2D image, int surface, vec2 tile) {
    if (ANISOTROPIC) return filtered(image, tile);
    float pixels = SHARPNESS * now.pixels_a_unit * gl_FragCoord.w;
    if (OVERHEAD || SHAPE != WALL && SHAPE != FRINGE) {
        return texture(image, in_ripmap(surface, tile, slant, pixels));
    }
    // Seen from about level, a wall is squeezed across by its depth over its distance.
    vec2 squeezed = pixels * vec2(wall_ahead.z * gl_FragCoord.w, 1.0);
    return texture(image, in_copy(surface, tile, in_texels(surface, squeezed)));
}

// A software renderer is slow to blend four texels. So it takes one of the four, and another at the
// next pixel, in a pattern that is lost in a textured surface.
vec4 baked_at(vec2 place) {
    if (!DITHERED) return textureLod(light_map, place, 0.0);
    vec2 pattern = fract(grain * gl_FragCoord.w * vec2(1.0, 3.0));
    return texture(unblended_map, place + (pattern - 0.5) * map_texel);
}

// The floor with the wall mirrored in it. A ray that glances off the floor keeps its bearing, so
// it meets the very wall that this slice of floor leads to, and one lookup finds its colour.
vec3 with_reflection(vec3 floor_colour, float shine, float slope) {
    vec2 along = wall_ahead.xy;
    float stretch = wall_ahead.z / max(abs(dot(position.xz, along.yx)), 1e-4);
    float height = clamp(now.eye.y * (stretch - 1.0), 0.0, HEIGHT);
    vec3 hit = vec3(position.x * stretch, height - now.eye.y, position.z * stretch);

    // The farther the ray goes, the more the floor's unevenness bends and blurs it.
    float rough = height * (1.0 - GLOSS), top = HEIGHT * max(now.wall_height, 0.5);
    vec2 on_wall = vec2(dot(hit.xz + now.eye.xz, along), 1.0 - height / top) + 0.3 * rough * slope;
    on_wall = vec2(on_wall.x, clamp(on_wall.y, 0.0, 0.999)) * REPEATS[WALL];
    vec2 wall_slant = vec2(dot(hit.xz, along), hit.y) / max(wall_ahead.z, 1e-3);
    float sharp = now.pixels_a_unit * gl_FragCoord.w;
    float pixels_a_cell = sharp / (stretch * (1.0 + 0.04 * rough * sharp));
    vec4 texel = ANISOTROPIC
        ? textureLod(wall_image, on_wall, log2(TEXELS[WALL].x * REPEATS[WALL].x / pixels_a_cell))
        : texture(wall_image, in_ripmap(WALL, on_wall, wall_slant, pixels_a_cell));
    vec3 paint = cycled(WALL, texel.rgb);

    vec3 facing = vec3(-along.y, 0.0, along.x), light = 0.9 * ambient;
    if (HAS_LANTERNS) light += lantern_light(now, baked_at(map_at(hit, facing)));
    vec3 wall = lit(now, paint, light, hit, facing, 0.9, shine_of(paint), stretch / gl_FragCoord.w);
    // A slope is a joint or a crack, which stays dull.
    float strength = reflectance(now, hit) * max(1.0 - 2.0 * slope * slope, 0.0);
    return floor_colour * (1.0 - strength * (1.0 - shine)) + wall * (1.25 * strength);
}

// How many cells outside the light map this point is.
float beyond_map() {
    vec2 from_middle = abs(position.xz + eye_in_map - 0.5 * map_size.x);
    return max(from_middle.x, from_middle.y) - 0.5 * map_size.x;
}

// The tint of the ground from high above: mown in stripes near the maze.
float mowing() {
    float outside = beyond_map() + 2.0, east = position.x + eye_in_map.x;
    float mown = clamp(outside, 0.0, 1.0) * clamp(2.0 - 0.15 * outside, 0.0, 1.0);
    return 1.0 + 0.05 * mown * clamp(12.0 * abs(fract(0.4 * east) - 0.5) - 3.0, -1.0, 1.0);
}

// The floor's texel, or the verge's where the light map has one.
vec4 with_verge(vec4 texel, float depth_in_verge) {
    // From above, all that lies beyond the light map is verge.
    if (SHAPE == GROUND && beyond_map() > -1.7) depth_in_verge = 1.0;
    vec4 verge = looked_up(verge_image, FLOOR, uv);
    if (SKY && SHAPE == GROUND) verge.rgb *= mowing();
    if (OUTSIDE) return verge;
    // Its brighter blades reach further out.
    return mix(texel, verge, clamp(9.0 * (depth_in_verge + 0.7 * verge.g) - 7.0, 0.0, 1.0));
}

// A ragged corner has the outline of the wall's top edge, and the colours of its side.
vec4 corner_texel() {
    vec2 outline = vec2(uv.x, max(0.7 * FRINGE_SHARE - abs(uv.y), 0.002));
    float up = (position.y + now.eye.y) / (HEIGHT * now.wall_height);
    vec2 side = vec2(uv.x - HEIGHT * up + uv.y / 1.4, 1.0 - up);
    return looked_up(image, WALL, side) * looked_up(image, WALL, outline).a;
}

vec4 modern_texel(int surface) {
    if (SHAPE == CORNER) return corner_texel();
    if (SHAPE == WALL_TOP && THICKNESS == 0.0) return vec4(WALL_TOP_COLOUR, 0.5);
    // A ragged wall's top is made of the upper part of its side, where any snow lies.
    if (IS_TOP && RAGGED) return looked_up(image, WALL, vec2(uv.x, 0.16 + 0.2 * fract(5.0 * uv.y)));
    return looked_up(image, surface, uv);
}

// The light of the sky, the sun and the lanterns, or of the room.
vec3 placed_light(vec4 baked, float openness, vec3 paint) {
    vec3 lanterns = IS_TOP ? vec3(0.0) : lantern_light(now, baked);
    if (!SKY) return ambient * openness + lanterns;
    // Bright texels are the leaves and stones that stand out, and catch the sun first.
    float sun = IS_TOP ? 1.0 : mix(1.0, baked.b, now.baked_share);
    sun = clamp(2.2 * sun + 1.1 * paint.g - 1.0, 0.0, 1.0);
    return (ambient + sunlight * sun) * (0.25 + 0.95 * openness) + lanterns;
}

vec4 modern_surface(int surface) {
    vec4 texel = modern_texel(surface);
    vec2 in_map = is_upright(SHAPE) ? map_place : within_rows(map_place, rows_in_map);
    // On open ground the edges of shadows and verges are too sharp to dither.
    vec4 baked = SKY && surface == FLOOR ? texture(light_map, in_map) : baked_at(in_map);
    if (OUTSIDE) baked = vec4(0.0, 0.0, 1.0, 0.8);  // As `baking.py` leaves the map's rim.
    if (VERGE && surface == FLOOR) texel = with_verge(texel, baked.g * now.map_is_ready);
    vec3 paint = cycled(surface, texel.rgb);

    float slope = RELIEF == 0.0 ? 0.0 : (texel.a - 0.5) * STEEPEST * RELIEF;  // See `_with_relief`.
    vec3 bumped = is_upright(SHAPE)
        ? vec3(normal.x - normal.z * slope, 0.0, normal.z + normal.x * slope)
        : vec3(-slope, SHAPE == CEILING ? -1.0 : 1.0, 0.0);
    float openness = mix(SKY ? 0.8 : 1.0, baked.a, IS_TOP ? 0.0 : now.baked_share);
    float shine = shine_of(paint), depth = 1.0 / gl_FragCoord.w;
    vec3 light = placed_light(baked, openness, paint);
    vec3 colour = lit(now, paint, light, position, bumped, openness, shine, depth);
    if (GLOSS > 0.0 && SHAPE == FLOOR) colour = with_reflection(colour, shine, slope);
    if (SHAPE < FRINGE) return vec4(colour, 1.0);

    if (texel.a < now.least_alpha) discard;
    // The image's colours are multiplied by its alpha already, but the haze is not.
    vec3 veil = now.fog_colour * (1.0 - clearness_at(depth, now.haze));
    return vec4(colour - veil * (1.0 - texel.a), texel.a);
}
