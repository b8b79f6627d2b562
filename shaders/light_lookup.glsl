// Reading the light map for a pixel.

// A software renderer is slow to blend four texels. So it takes one of the four, and another at the
// next pixel, in a pattern that is too fine to see.
vec4 baked_at(vec2 place, Conditions now) {
    if (!DITHERED) return textureLod(light_map, place, 0.0);
    vec2 pattern = fract(gl_FragCoord.xy * mat2(0.7549, 0.5698, 0.5698, -0.3247));
    return texelFetch(light_map, ivec2(place * now.map_texels + pattern - 0.5), 0);
}
