// Walls, floor and ceiling under modern lighting: relief, soft darkness in the corners, and the
// walls' reflection in a glossy floor.

#include "anisotropic.glsl"

uniform usampler2D corners;  // See `walls_and_posts`.
uniform sampler2D slopes;    // See `slopes_of`.
uniform sampler2D grit;      // The same, of noise.

const float SHADE_REACH = 0.65, SHADE_DEPTH = 0.66;
const float STEEPEST = 2.8, GRIT_TEXELS = 1024.0;

// The light that is left at each of four distances from something that shades.
float shade_from(vec4 range, vec4 strength) {
    vec4 near = clamp(1.0 - range / SHADE_REACH, 0.0, 1.0);
    near *= near;
    vec4 left = 1.0 - SHADE_DEPTH * strength * near * near;
    return left.x * left.y * left.z * left.w;
}

// How much of its surroundings a point can see, going by the walls of the cell in front of it.
float openness() {
    if (SHAPE >= TOP) return 1.0;
    vec3 place = position + eye;
    vec2 corner = floor(SHAPE == WALL ? place.xz + normal.xz * 0.02 : place.xz);
    ivec2 cell = eye_cell + ivec2(corner);
    bool in_maze = all(lessThan(uvec2(cell), uvec2(textureSize(corners, 0))));
    uint bits = texelFetch(corners, in_maze ? cell : ivec2(0), 0).r * uint(in_maze);

    // North, east, south, west.
    vec2 inside = place.xz - corner;
    vec4 range = vec4(inside.y, 1.0 - inside.x, 1.0 - inside.y, inside.x);
    vec4 walls = vec4(notEqual(uvec4(bits) & uvec4(1, 2, 4, 8), uvec4(0)));
    if (SHAPE == WALL) {
        bool faces_east_or_west = normal.x != 0.0;
        return shade_from(
            vec4(faces_east_or_west ? range.xz : range.yw, place.y, 1.0 - place.y),
            vec4(faces_east_or_west ? walls.xz : walls.yw, 1.0, !OVERHEAD)
        );
    }
    // Where a wall ends, its shade wraps round the post.
    vec4 posts = vec4(notEqual(uvec4(bits) & uvec4(16, 32, 64, 128), uvec4(0)));
    vec4 to_post = sqrt(range * range + range.wxyz * range.wxyz);
    float open = shade_from(range, walls);
    open *= shade_from(to_post, posts * (1.0 - max(walls, walls.wxyz)));
    return mix(1.0, open, SHAPE == CEILING ? wall_height : min(4.0 * wall_height, 1.0));
}

// The floor with the wall mirrored in it. A ray that glances off the floor keeps its bearing, so
// it meets the very wall that this slice of floor leads to, and one lookup finds its colour.
vec3 with_reflection(vec3 floor_light, vec2 slope) {
    vec2 along = wall_ahead.xy;
    float stretch = wall_ahead.z / max(abs(dot(position.xz, along.yx)), 1e-4);
    float height = clamp(eye.y * (stretch - 1.0), 0.0, 1.0);
    vec3 hit = vec3(position.x * stretch, height - eye.y, position.z * stretch);

    // The farther the ray goes, the more the floor's unevenness bends and blurs it.
    float rough = height * (1.0 - gloss);
    vec2 on_wall = vec2(dot(hit.xz + eye.xz, along), 1.0 - height / max(wall_height, 0.5));
    on_wall += 0.3 * rough * slope;
    on_wall = vec2(on_wall.x, clamp(on_wall.y, 0.0, 0.999)) * tiling[WALL].xy;
    vec2 wall_slant = vec2(dot(hit.xz, along), hit.y) / max(wall_ahead.z, 1e-3);
    float blur = 1.0 + 0.04 / pixel * rough * gl_FragCoord.w;
    vec3 paint = ANISOTROPIC
        ? textureLod(wall_image, on_wall, log2(blur * stretch / gl_FragCoord.w / tiling[WALL].z)).rgb
        : texture(wall_image, in_ripmap(WALL, on_wall, wall_slant, gl_FragCoord.w / stretch / blur)).rgb;
    paint = cycled(WALL, paint);

    vec3 light = lit(paint, hit, vec3(-along.y, 0.0, along.x), 0.9, 0.0, shine_of(paint));
    float strength = reflectance(hit) / (1.0 + 4.0 * dot(slope, slope));  // Joints stay dull.
    return floor_light * (1.0 - strength * (1.0 - shine_of(sqrt(floor_light)))) + light * strength;
}

vec3 modern_surface(int surface) {
    vec2 at = ANISOTROPIC ? uv : in_ripmap(surface, uv, slant, gl_FragCoord.w);
    vec3 paint = ANISOTROPIC ? filtered(image, uv).rgb : texture(image, at).rgb;
    paint = cycled(surface, SHAPE == COPING ? coping_colour : paint);

    vec2 slope = SHAPE == COPING ? vec2(0.0) : texture(slopes, at).rg - 0.5;
    // Grit, finer than any image, keeps a wall sharp however near it is.
    if (SHAPE == WALL) {
        float pixels_a_grain = gl_FragCoord.w / (pixel * GRIT_TEXELS * (1.0 + abs(slant.x)));
        vec2 grain = texture(grit, uv / tiling[WALL].xy * GRIT_TEXELS / vec2(textureSize(grit, 0))).rg;
        slope += (grain - 0.5) * clamp(3.0 * pixels_a_grain - 0.3, 0.0, 1.0);
    }
    slope *= 2.0 * STEEPEST * relief;
    vec3 bumped = SHAPE == WALL
        ? normal + vec3(-normal.z * slope.x, slope.y, normal.x * slope.x)
        : vec3(-slope.x, normal.y, -normal.y * slope.y);

    float shine = shine_of(paint), polish = 0.035 * peak_of(paint);
    vec3 light = lit(paint, position, normalize(bumped), openness(), polish, shine);
    if (GLOSSY && SHAPE == FLOOR) light = with_reflection(light, slope);
    return seen(light, position, shine);
}
