#include "frame.glsl"
#include "light.glsl"

uniform sampler2D image;
uniform float sharpness;  // Pixels to a texel, square on at a distance of one.

in vec2 uv, slant;
#if defined(MODERN) || defined(TORCH) || defined(OVERHEAD)
in vec3 position;
flat in vec3 normal;
#endif

out vec4 colour;

// A ripmap holds each copy of a tile between s and 2s, where s is 1/2 for the full size, 1/4 for
// the half, and so on, across and down. The right s is the number of pixels to a texel, rounded
// down to a power of two.
//
// On a software renderer this function is most of the frame. So the choice comes from geometry,
// not `fwidth`, and it works on a float's bits, which are roughly its logarithm: subtracting them
// divides, and masking them rounds.
vec4 from_ripmap() {
    const int ONE = 0x3f800000, HALF = 0x3f000000, EXPONENT = 0x7f800000;
    int square_on = floatBitsToInt(sharpness * gl_FragCoord.w);
    ivec2 slanted = square_on + ONE - floatBitsToInt(1.0 + abs(slant));
    vec2 s = intBitsToFloat(min(slanted, HALF) & EXPONENT);
    return texture(image, fract(uv) * s + s);
}

// On a rainbow palette, turning every colour about the grey axis is palette cycling.
vec3 cycled(vec3 paint) {
#ifdef PALETTE
    vec3 grey = vec3(dot(paint, vec3(1.0 / 3.0)));
    paint = mix(grey, paint, palette_turn.x) + cross(vec3(0.57735), paint) * palette_turn.y;
    paint = clamp(paint, 0.0, 1.0);
#endif
    return paint;
}

#ifdef MODERN
#include "modern_surface.glsl"
#endif

void main() {
#ifdef MODERN
    colour = vec4(modern_surface(), 1.0);
#else
    colour = from_ripmap();
    colour.rgb = cycled(colour.rgb);
#endif
#if defined(OVERHEAD) && !defined(MODERN)
    // From above, unlit walls would merge with their tops and the floor.
    bool is_floor = position.y + eye.y < 0.001;
    colour.rgb *= is_floor ? 0.8 : dot(abs(normal), vec3(0.5, 1.0, 0.62));
#endif
#ifdef TORCH
    colour.rgb = by_torchlight(colour.rgb, position);
#endif
}
