#include "frame.glsl"
#include "light.glsl"

uniform sampler2D image;

in vec2 uv, slant;
#if defined(MODERN) || defined(TORCH) || defined(OVERHEAD) || defined(SHADED)
in vec3 position;
flat in vec3 normal;
#endif

out vec4 colour;

// On a rainbow palette, turning every colour about the grey axis is palette cycling.
vec3 cycled(vec3 paint) {
#ifdef PALETTE
    vec3 grey = vec3(dot(paint, vec3(1.0 / 3.0)));
    paint = mix(grey, paint, palette_turn.x) + cross(vec3(0.57735), paint) * palette_turn.y;
    paint = clamp(paint, 0.0, 1.0);
#endif
    return paint;
}

#if defined(MODERN)
#include "modern_surface.glsl"
#elif !defined(NEAR)
#include "ripmap.glsl"
#endif

void main() {
#if defined(MODERN)
    colour = vec4(modern_surface(), 1.0);
#elif defined(NEAR)
    colour = texture(image, uv);
#else
    colour = from_ripmap();
#endif
#ifndef MODERN
    colour.rgb = cycled(colour.rgb);
#endif
#if defined(OVERHEAD) && !defined(MODERN)
    // From above, unlit walls would merge with their tops and the floor.
    bool is_floor = position.y + eye.y < 0.001;
    colour.rgb *= is_floor ? 0.8 : dot(abs(normal), vec3(0.5, 1.0, 0.62));
#endif
#ifdef SHADED
    // One tells the two sides of a corner apart, and the other a wall from the one behind it.
    colour.rgb *= (1.0 - 0.2 * abs(normal.x)) * (0.55 + 0.5 / (1.0 + 0.3 * length(position.xz)));
#endif
#ifdef TORCH
    colour.rgb = by_torchlight(colour.rgb, position);
#endif
}
