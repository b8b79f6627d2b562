// Lays a span that a light can see over the light map: its wall, and its floor and ceiling.

#include "bake.glsl"

in vec4 ends;      // From the light.
in vec4 source;    // The light's place, and its strength.
in vec4 pointing;  // A spotlight's aim, and the light's group. Bounced light has 2 more.

out vec3 place;
flat out vec3 normal;
flat out vec4 light, aim;

void main() {
    light = source;
    aim = pointing;
    vec2 corner = corner_of(gl_VertexID), ground = mix(ends.xy, ends.zw, corner.x);
    float up;
    if (gl_VertexID < 6) {
        vec2 along = sign(ends.zw - ends.xy), facing = -sign(ends.xy) * abs(along.yx);
        // At a corner it goes a little beyond its end, since a lookup blends in the next texel.
        float past_line = abs(fract(dot(ground + source.xz, abs(along)) + 0.5) - 0.5);
        bool is_corner = abs(past_line - 0.5 * wall_size.y) < 0.002;
        if (is_corner) ground += along * (3.0 * corner.x - 1.5) / map_size.y;
        normal = vec3(facing.x, 0.0, facing.y);
        up = band_edge(corner.y);
    } else {
        ground *= 1.0 - corner.y;
        up = float(gl_VertexID >= 9);
        normal = vec3(0.0, 1.0 - 2.0 * up, 0.0);
    }
    ground += source.xz;
    place = vec3(ground.x, up * wall_size.x, ground.y);
    gl_Position = drawn_in_map(vec3(ground.x, up, ground.y), normal);
}
