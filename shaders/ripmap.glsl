// A ripmap holds each copy of a tile between s and 2s, where s is 1/2 for the full size, 1/4 for
// the half, and so on, across and down. The right s is the number of pixels to a texel, rounded
// down to a power of two.
//
// A software renderer pays for each instruction here. So the choice comes from geometry, not
// `fwidth`, and it works on a float's bits, which are roughly its logarithm: subtracting them
// divides, and masking them rounds.
const int ONE = 0x3f800000, HALF = 0x3f000000, EXPONENT = 0x7f800000;

// A point of the tile, in the copy for so many pixels to a texel, given as a float's bits.
vec2 in_copy(int surface, vec2 uv, ivec2 pixels_a_texel) {
    vec2 s = intBitsToFloat(min(pixels_a_texel, HALF) & EXPONENT);
    if (!SMOOTH) return fract(uv) * s + s;
    // Half a texel inside the copy, or its neighbour would bleed in.
    vec2 margin = 0.25 / OF(TEXELS, surface);
    // These are stored on their side: see `_modern_texture`.
    if (MODERN) return (fract(uv) * max(s - 2.0 * margin, 0.0) + (s + margin)).yx;
    return max(min(fract(uv) * s, s - margin), margin) + s;
}

// The bits of the number of pixels to a texel.
ivec2 in_texels(int surface, vec2 pixels_a_cell) {
    return floatBitsToInt(pixels_a_cell * (1.0 / (OF(TEXELS, surface) * OF(REPEATS, surface))));
}

vec2 in_ripmap(int surface, vec2 uv, vec2 slant, float pixels_a_cell) {
    ivec2 square_on = in_texels(surface, vec2(pixels_a_cell));
    return in_copy(surface, uv, square_on + ONE - floatBitsToInt(1.0 + abs(slant)));
}
