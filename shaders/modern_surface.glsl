// Walls, floor and ceiling under modern lighting: the light map, relief, a verge, and the walls'
// reflection in a glossy floor.

#include "anisotropic.glsl"
#include "light_lookup.glsl"

uniform sampler2D slopes;  // See `slopes_of`.
uniform sampler2D grit;    // The same, of noise.
uniform sampler2D verge_image;

in vec2 map_place;
flat in vec4 map_square;
flat in vec3 ambient, sunlight;

const float STEEPEST = 2.8, GRIT_REPEATS = 8.0;

vec4 looked_up(sampler2D image, vec2 at) {
    return ANISOTROPIC ? filtered(image, at) : texture(image, at);
}

// The floor with the wall mirrored in it. A ray that glances off the floor keeps its bearing, so
// it meets the very wall that this slice of floor leads to, and one lookup finds its colour.
vec3 with_reflection(vec3 floor_colour, float shine, vec2 slope) {
    vec2 along = wall_ahead.xy;
    float stretch = wall_ahead.z / max(abs(dot(position.xz, along.yx)), 1e-4);
    float height = clamp(now.eye.y * (stretch - 1.0), 0.0, HEIGHT);
    vec3 hit = vec3(position.x * stretch, height - now.eye.y, position.z * stretch);

    // The farther the ray goes, the more the floor's unevenness bends and blurs it.
    float rough = height * (1.0 - GLOSS);
    vec2 on_wall = vec2(dot(hit.xz + now.eye.xz, along), 1.0 - height / (HEIGHT * max(now.wall_height, 0.5)));
    on_wall += 0.3 * rough * slope;
    on_wall = vec2(on_wall.x, clamp(on_wall.y, 0.0, 0.999)) * REPEATS[WALL];
    vec2 wall_slant = vec2(dot(hit.xz, along), hit.y) / max(wall_ahead.z, 1e-3);
    float sharp = now.pixels_a_unit * gl_FragCoord.w;
    float pixels_a_cell = sharp / (stretch * (1.0 + 0.04 * rough * sharp));
    vec4 texel = ANISOTROPIC
        ? textureLod(wall_image, on_wall, log2(TEXELS[WALL] * REPEATS[WALL].x / pixels_a_cell))
        : texture(wall_image, in_ripmap(WALL, on_wall, wall_slant, pixels_a_cell));
    vec3 paint = cycled(WALL, texel.rgb);

    vec3 facing = vec3(-along.y, 0.0, along.x), light = 0.9 * ambient;
    if (HAS_LANTERNS) light += lantern_light(now, textureLod(light_map, map_at(hit, facing), 0.0));
    vec3 wall = lit(now, paint, light, hit, facing, 0.9, shine_of(paint), stretch / gl_FragCoord.w);
    // A slope is a joint or a crack, which stays dull.
    float strength = reflectance(now, hit) * max(1.0 - 2.0 * dot(slope, slope), 0.0);
    return floor_colour * (1.0 - strength * (1.0 - shine)) + wall * (1.25 * strength);
}

// How many cells outside the light map this point is.
float beyond_map() {
    vec2 from_middle = abs(position.xz + eye_in_map - 0.5 * map_size.x);
    return max(from_middle.x, from_middle.y) - 0.5 * map_size.x;
}

// The tint of the ground from high above: mown in stripes near by, and patchy beyond.
vec3 meadow() {
    vec2 at = position.xz + eye_in_map - 0.5 * map_size.x;
    vec2 waves = abs(fract(at * mat2(0.031, 0.017, -0.013, 0.043)) - 0.5);
    float patches = abs(fract(waves.x + 1.3 * waves.y + 0.011 * at.x) - 0.5) - 0.25;
    float outside = beyond_map() + 2.0;
    float mown = clamp(outside, 0.0, 1.0) * clamp(2.0 - 0.15 * outside, 0.0, 1.0);
    float stripe = clamp(12.0 * abs(fract(0.4 * at.x) - 0.5) - 3.0, -1.0, 1.0);
    return 1.0 + 0.05 * mown * stripe + clamp(0.1 * outside, 0.0, 1.0) * patches * vec3(0.4, 0.2, 0.06);
}

vec4 modern_surface(int surface) {
    float pixels_a_cell = now.pixels_a_unit * gl_FragCoord.w;
    vec2 tile = uv;
    // A ragged wall's top is made of the middle of its image, and a corner of its top edge.
    if (SHAPE == WALL_TOP && RAGGED) tile.y = 0.25 + 0.5 * fract(2.0 * tile.y);
    if (SHAPE == CORNER) tile.y = max(0.7 * FRINGE_SHARE - abs(tile.y), 0.002);
    vec2 at = ANISOTROPIC ? tile : in_ripmap(surface, tile, slant, pixels_a_cell);
    vec4 texel = looked_up(image, at);
    if (SHAPE == CORNER) {
        // Only the outline is the top edge's: its colours would stand snow on end.
        float up = (position.y + now.eye.y) / (HEIGHT * now.wall_height);
        vec2 side = vec2(uv.x - HEIGHT * up + uv.y / 1.4, 1.0 - up);
        side = ANISOTROPIC ? side : in_ripmap(surface, side, slant, pixels_a_cell);
        texel = looked_up(image, side) * texel.a;
    }
    vec2 in_map = clamp(map_place, map_square.xy, map_square.zw);
    // On open ground the edges of shadows and verges are too sharp to dither.
    vec4 baked = SKY && surface == FLOOR ? texture(light_map, in_map) : baked_at(in_map, now);
    if (VERGE && surface == FLOOR) {
        vec4 verge = looked_up(verge_image, at);
        // From above, all that lies beyond the light map is verge.
        if (SHAPE == GROUND && beyond_map() > -1.7) baked.g = 1.0;
        // Its brighter blades reach further out.
        texel = mix(texel, verge, clamp(9.0 * (baked.g * now.map_is_ready + 0.7 * verge.g) - 7.0, 0.0, 1.0));
    }
    if (VERGE && SKY && SHAPE == GROUND) texel.rgb *= meadow();
    vec3 paint = cycled(surface, SHAPE == WALL_TOP && THICKNESS == 0.0 ? WALL_TOP_COLOUR : texel.rgb);

    vec2 slope = vec2(0.0);
    if (RELIEF != 0.0 && SHAPE != WALL_TOP && (HAS_LAMP || GLOSS > 0.0 && SHAPE == FLOOR)) {
        slope = texture(slopes, at).rg - 0.5;
        // Grit, finer than any image, keeps a wall sharp however near it is.
        if (SHAPE == WALL) {
            vec2 grain = texture(grit, uv * (GRIT_REPEATS / REPEATS[WALL])).rg - 0.5;
            slope += grain * clamp(pixels_a_cell / 500.0 - 0.5, 0.0, 1.0);
        }
        slope *= 2.0 * STEEPEST * RELIEF;
    }
    vec3 bumped = is_upright(SHAPE)
        ? vec3(normal.x - normal.z * slope.x, slope.y, normal.z + normal.x * slope.x)
        : vec3(-slope.x, 1.0, -slope.y) * vec3(1.0, vec2(SHAPE == CEILING ? -1.0 : 1.0));

    bool is_top = SHAPE == BLOCK_TOP || SHAPE == WALL_TOP;
    float openness = mix(SKY ? 0.8 : 1.0, baked.a, is_top ? 0.0 : now.baked_share);
    float shine = shine_of(paint);
    vec3 light = ambient * (SKY ? 0.25 + 0.95 * openness : openness);
    if (SKY) {
        // Bright texels are the leaves and stones that stand out, and catch the sun first.
        float sun = is_top ? 1.0 : clamp(2.2 * (mix(1.0, baked.b, now.baked_share) + 0.5 * paint.g) - 1.0, 0.0, 1.0);
        light += sunlight * (sun * (0.25 + 0.75 * openness));
    }
    if (!is_top) light += lantern_light(now, baked);
    vec3 colour = lit(now, paint, light, position, bumped, openness, shine, 1.0 / gl_FragCoord.w);
    if (GLOSS > 0.0 && SHAPE == FLOOR) colour = with_reflection(colour, shine, slope);
    if (SHAPE < FRINGE) return vec4(colour, 1.0);
    if (sees_over_walls > 0.0 && texel.a < 0.3) discard;
    // The image's colours are multiplied by its alpha already, but the haze is not.
    vec3 veil = lit(now, vec3(0.0), light, position, bumped, openness, shine, 1.0 / gl_FragCoord.w);
    return vec4(colour - veil * (1.0 - texel.a), texel.a);
}
