#include "landscape.glsl"

in float slope, bearing;
in vec3 ridges;
flat in vec3 far_paint, near_paint, wood_paint, foot_paint;

out vec4 colour;

void main() {
    // Rows of arches of three widths make the crowns of the woods.
    vec3 across = fract(bearing * (vec3(173.0, 419.0, 677.0) / 6.2831853));
    float crowns = dot(across * (1.0 - across), vec3(0.012, 0.011, 0.007));
    vec3 under = ridges + vec3(0.0, 0.0, crowns) - slope;
    vec3 cover = clamp(under * pixels_a_unit + 0.5, 0.0, 1.0);

    // Haze gathers in the valleys.
    vec3 valley = clamp(under * vec3(12.0, 14.0, 60.0), 0.0, 1.0);
    vec4 hills = cover.x * vec4(mix(far_paint, fog_colour, valley.x), 1.0);
    hills = mix(hills, vec4(mix(near_paint, far_paint, valley.y), 1.0), cover.y);
    hills = mix(hills, vec4(mix(wood_paint, foot_paint, valley.z), 1.0), cover.z);
    // The ring's foot melts into the ground.
    hills *= clamp(1.8 + 1.8 * slope * HORIZON / eye.y, 0.0, 1.0);
    colour = vec4(hills.rgb * brightness, hills.a);
}
