// Walls, floor and ceiling under modern lighting: relief, soft darkness in the corners, and the
// walls' reflection in a glossy floor.

#include "anisotropic.glsl"

uniform sampler2D slopes;  // See `slopes_of`.
uniform sampler2D grit;    // The same, of noise.

in vec2 to_corners;

const float SHADE_DEPTH = 0.7, STEEPEST = 2.8, GRIT_REPEATS = 8.0;

// How much shade falls at two distances from what casts it. It reaches half a cell.
vec2 shade_at(vec2 range) {
    vec2 near = max(1.0 - 2.0 * range, 0.0);
    return near * near * near;
}

// How much of its surroundings a point can see. Only the nearest wall each way can shade it.
float openness() {
    vec2 shade = vec2(0.0);
    if (SHAPE == WALL) {
        float height = position.y + eye.y;
        float to_level = OVERHEAD ? height : min(height, 1.0 - height);
        shade = shade_at(vec2(min(to_corners.x, to_corners.y), to_level));
    } else if (SHAPE < BLOCK_TOP) {
        vec2 place = position.xz + eye.xz, off_centre = fract(place) - 0.5;
        bool west = off_centre.x < 0.0, north = off_centre.y < 0.0;
        uint bits = walls_round(place);
        bool beside = (bits & (west ? 8u : 2u)) != 0u, ahead = (bits & (north ? 1u : 4u)) != 0u;
        bool post = (bits & (north ? (west ? 16u : 32u) : (west ? 128u : 64u))) != 0u;
        vec2 near = shade_at(0.5 - abs(off_centre));
        // Where a wall ends, its shade wraps round the post.
        shade = beside || ahead || !post ? near * vec2(beside, ahead) : vec2(near.x * near.y, 0.0);
        shade *= SHAPE == CEILING ? wall_height : min(4.0 * wall_height, 1.0);
    }
    return (1.0 - SHADE_DEPTH * shade.x) * (1.0 - SHADE_DEPTH * shade.y);
}

// The floor with the wall mirrored in it. A ray that glances off the floor keeps its bearing, so
// it meets the very wall that this slice of floor leads to, and one lookup finds its colour.
vec3 with_reflection(vec3 floor_colour, float shine, vec2 slope) {
    vec2 along = wall_ahead.xy;
    float stretch = wall_ahead.z / max(abs(dot(position.xz, along.yx)), 1e-4);
    float height = clamp(eye.y * (stretch - 1.0), 0.0, 1.0);
    vec3 hit = vec3(position.x * stretch, height - eye.y, position.z * stretch);

    // The farther the ray goes, the more the floor's unevenness bends and blurs it.
    float rough = height * (1.0 - GLOSS);
    vec2 on_wall = vec2(dot(hit.xz + eye.xz, along), 1.0 - height / max(wall_height, 0.5));
    on_wall += 0.3 * rough * slope;
    on_wall = vec2(on_wall.x, clamp(on_wall.y, 0.0, 0.999)) * REPEATS[WALL];
    vec2 wall_slant = vec2(dot(hit.xz, along), hit.y) / max(wall_ahead.z, 1e-3);
    float sharp = pixels_a_unit * gl_FragCoord.w;
    float pixels_a_cell = sharp / (stretch * (1.0 + 0.04 * rough * sharp));
    vec4 texel = ANISOTROPIC
        ? textureLod(wall_image, on_wall, log2(TEXELS[WALL] * REPEATS[WALL].x / pixels_a_cell))
        : texture(wall_image, in_ripmap(WALL, on_wall, wall_slant, pixels_a_cell));
    vec3 paint = cycled(WALL, texel.rgb);

    vec3 wall = lit(paint, hit, vec3(-along.y, 0.0, along.x), 0.9, shine_of(paint));
    // A slope is a joint or a crack, which stays dull.
    float strength = reflectance(hit) * max(1.0 - 2.0 * dot(slope, slope), 0.0);
    return floor_colour * (1.0 - strength * (1.0 - shine)) + wall * (1.25 * strength);
}

vec3 modern_surface(int surface) {
    float pixels_a_cell = pixels_a_unit * gl_FragCoord.w;
    vec2 at = ANISOTROPIC ? uv : in_ripmap(surface, uv, slant, pixels_a_cell);
    vec3 paint = ANISOTROPIC ? filtered(image, uv).rgb : texture(image, at).rgb;
    paint = cycled(surface, SHAPE == WALL_TOP ? WALL_TOP_COLOUR : paint);

    vec2 slope = vec2(0.0);
    if (RELIEF != 0.0 && SHAPE != WALL_TOP) {
        slope = texture(slopes, at).rg - 0.5;
        // Grit, finer than any image, keeps a wall sharp however near it is.
        if (SHAPE == WALL) {
            vec2 grain = texture(grit, uv * (GRIT_REPEATS / REPEATS[WALL])).rg - 0.5;
            slope += grain * clamp(pixels_a_cell / 500.0 - 0.5, 0.0, 1.0);
        }
        slope *= 2.0 * STEEPEST * RELIEF;
    }
    vec3 bumped = SHAPE == WALL
        ? vec3(normal.x - normal.z * slope.x, slope.y, normal.z + normal.x * slope.x)
        : vec3(-slope.x, 1.0, -slope.y) * vec3(1.0, vec2(SHAPE == CEILING ? -1.0 : 1.0));

    float shine = shine_of(paint);
    vec3 colour = lit(paint, position, bumped, openness(), shine);
    return GLOSS > 0.0 && SHAPE == FLOOR ? with_reflection(colour, shine, slope) : colour;
}
