// A ring round the eye, on which two ranges of hills and a line of woods are drawn.

#include "landscape.glsl"

const int SEGMENTS = 360;

uniform float turn;  // Of the ring, so that each maze has another view.
uniform float mist;

out float slope;  // Of the line of sight.
out float bearing;
out vec3 ridges;  // The slopes of their tops, the farthest first.
flat out vec3 far_paint, near_paint, wood_paint, foot_paint;

vec3 hazed(vec3 paint, float depth) {
    // Even clear air is blue at such a distance.
    vec3 air = mix(fog_colour, 0.85 * ambient_light, 0.4 / (1.0 + 60.0 * mist * mist));
    float clearness = clearness_at(depth) / (1.0 + 6.0 * mist * mist);
    air = mix(fog_colour, air, 1.0 / (1.0 + depth / 4000.0));
    return mix(air, paint * light_on_land(), clearness);
}

void main() {
    bearing = 6.2831853 * float(gl_VertexID / 2) / float(SEGMENTS);
    vec3 waves = sin(bearing * vec3(3.0, 4.0, 7.0) + vec3(0.0, 2.0, 1.0))
        + 0.6 * sin(bearing * vec3(7.0, 9.0, 17.0) + vec3(1.0, 0.0, 3.0))
        + 0.3 * sin(bearing * vec3(16.0, 19.0, 41.0) + vec3(4.0, 5.0, 0.0))
        + 0.1 * sin(bearing * vec3(37.0, 43.0, 73.0));
    ridges = vec3(0.03, 0.014, 0.003) + waves * vec3(0.016, 0.01, 0.003);
    ridges -= eye.y * vec3(0.0, 0.0005, 0.002);

    float top = max(max(ridges.x, ridges.y), ridges.z + 0.008) + 1.0 / pixels_a_unit;
    slope = max((gl_VertexID & 1) == 0 ? -eye.y / HORIZON : top, skyline);
    gl_Position = projected(HORIZON * vec3(cos(bearing + turn), slope, sin(bearing + turn)));

    far_paint = hazed(0.8 * land_colour, 2600.0);
    near_paint = hazed(0.8 * land_colour, 800.0);
    wood_paint = hazed(0.45 * land_colour, 330.0);
    foot_paint = mix(fog_colour, land_colour * light_on_land(), clearness_at(2.0 * HORIZON));
}
