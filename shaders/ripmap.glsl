// A ripmap holds each copy of a tile between s and 2s, where s is 1/2 for the full size, 1/4 for
// the half, and so on, across and down. The right s is the number of pixels to a texel, rounded
// down to a power of two.
//
// A software renderer pays for each instruction here. So the choice comes from geometry, not
// `fwidth`, and it works on a float's bits, which are roughly its logarithm: subtracting them
// divides, and masking them rounds.
vec2 in_ripmap(int surface, vec2 uv, vec2 slant, float pixels_a_cell) {
    const int ONE = 0x3f800000, HALF = 0x3f000000, EXPONENT = 0x7f800000;
    vec2 texels = OF(TEXELS, surface);
    ivec2 square_on = floatBitsToInt(pixels_a_cell * (1.0 / (texels * OF(REPEATS, surface))));
    ivec2 slanted = square_on + ONE - floatBitsToInt(1.0 + abs(slant));
    vec2 s = intBitsToFloat(min(slanted, HALF) & EXPONENT);
    if (!SMOOTH) return fract(uv) * s + s;
    // Half a texel inside the copy, or its neighbour would bleed in.
    vec2 margin = 0.25 / texels;
    return max(min(fract(uv) * s, s - margin), margin) + s;
}
