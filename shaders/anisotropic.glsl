// Anisotropic filtering, for a GPU: a row of mipmapped taps along the pixel's long axis.
// GL has its own, but that is an extension, and llvmpipe's takes minutes over a far horizon.
vec4 filtered(sampler2D image, vec2 uv) {
    const float MOST_TAPS = 12.0;
    vec2 size = vec2(textureSize(image, 0)), across = dFdx(uv), down = dFdy(uv);
    float texels_across = length(across * size), texels_down = length(down * size);
    float longest = max(texels_across, texels_down), shortest = min(texels_across, texels_down);
    vec2 axis = texels_across > texels_down ? across : down;

    float taps = clamp(round(longest / max(shortest, 1.0)), 1.0, MOST_TAPS);
    float level = log2(max(longest / taps, 1.0));
    vec4 sum = vec4(0.0);
    for (float tap = 0.5; tap < taps; tap++) {
        sum += textureLod(image, uv + axis * (tap / taps - 0.5), level);
    }
    return sum / taps;
}
