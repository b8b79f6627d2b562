// Textures a wall, a floor or a ceiling.

#include "frame.glsl"
#include "shapes.glsl"
#include "light.glsl"
#include "ripmap.glsl"

uniform sampler2D image;  // The one of these three that SHAPE has.
uniform sampler2D wall_image, floor_image, ceiling_image;

in vec2 uv, slant;
in vec3 position;
flat in vec3 normal, wall_ahead;
flat in int slice_surface;
#include "conditions.glsl"

out vec4 colour;

// On a rainbow palette, turning every colour about the grey axis is palette cycling.
vec3 cycled(int surface, vec3 paint) {
    if (!OF(CYCLING, surface)) return paint;
    vec3 grey = vec3(dot(paint, vec3(1.0 / 3.0)));
    paint = mix(grey, paint, hue_shift.x) + cross(vec3(0.57735), paint) * hue_shift.y;
    return clamp(paint, 0.0, 1.0);
}

#include "modern_surface.glsl"

vec4 texel_of(int surface) {
    if (SHAPE == WALL_TOP && THICKNESS == 0.0) return vec4(WALL_TOP_COLOUR, 1.0);
    if (NEAR) return texture(image, uv);
    vec2 at = in_ripmap(surface, uv, slant, pixels_a_unit * gl_FragCoord.w);
    if (SHAPE != SLICE) return texture(image, at);
    if (surface == WALL) return textureLod(wall_image, at, 0.0);
    if (surface == FLOOR) return textureLod(floor_image, at, 0.0);
    return textureLod(ceiling_image, at, 0.0);
}

void main() {
    int surface = SHAPE == SLICE ? slice_surface : surface_of(SHAPE);
    if (MODERN) {
        colour = modern_surface(surface);
    } else {
        colour = texel_of(surface);
        colour.rgb = cycled(surface, colour.rgb);
        // From above, unlit walls would merge with their tops and the floor.
        if (OVERHEAD) colour.rgb *= SHAPE == GROUND ? 0.8 : dot(abs(normal), vec3(0.5, 1.0, 0.62));
        // One tells the two sides of a corner apart, and the other a wall from the one behind it.
        float side = 1.0 - 0.2 * abs(normal.x), range = length(position.xz);
        if (SHADED) colour.rgb *= side * (0.55 + 0.5 / (1.0 + 0.3 * range));
    }
    colour.rgb = dimmed(now, colour.rgb, position);
}
