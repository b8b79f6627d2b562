// A ring round the eye, on which two ranges of hills and a line of woods are drawn. Heights are
// slopes of the line of sight.

#include "landscape.glsl"

const int SEGMENTS = 360;
const float CROWN_HEIGHT = 0.005;

uniform float turn;  // Of the ring, so that each maze has another view.
uniform float mist;

out vec3 under, valley;
out float bearing, foot;
flat out float crown_pixels;
flat out vec3 air, far_paint, near_paint, wood_paint, foot_paint;

vec3 hazed(float shade, float depth) {
    // Even clear air is blue at such a distance.
    float thickness = 1.0 + 30.0 * mist * mist;
    vec3 blue = mix(fog_colour, 0.8 * ambient_light, 0.62 / (thickness * (1.0 + depth / 4000.0)));
    vec3 land = shade * land_colour * light_on_land();
    return brightness * mix(blue, land, 1.0 / ((1.5 + depth * (haze + 0.001)) * sqrt(thickness)));
}

void main() {
    bearing = float(gl_VertexID / 2) / float(SEGMENTS);
    float angle = 6.2831853 * bearing;
    vec3 waves = sin(angle * vec3(3.0, 4.0, 7.0) + vec3(0.0, 2.0, 1.0))
        + 0.6 * sin(angle * vec3(7.0, 9.0, 17.0) + vec3(1.0, 0.0, 3.0))
        + 0.3 * sin(angle * vec3(16.0, 19.0, 41.0) + vec3(4.0, 5.0, 0.0))
        + 0.1 * sin(angle * vec3(37.0, 43.0, 73.0));
    vec3 tops = vec3(0.03, 0.012, 0.003) + waves * vec3(0.016, 0.011, 0.004);
    tops -= eye.y * vec3(0.0, 0.0012, 0.0042);

    float top = max(max(tops.x, tops.y), tops.z + CROWN_HEIGHT) + 1.0 / pixels_a_unit;
    float slope = (gl_VertexID & 1) == 0 ? -eye.y / HORIZON : top;
    vec2 away = vec2(cos(angle + turn), sin(angle + turn)), aside = 0.03 * vec2(-away.y, away.x);
    float hidden = min(skyline_between(away - aside, away + aside), top);
    if (sees_over_walls == 0.0) slope = max(slope, hidden);
    gl_Position = projected(HORIZON * vec3(away.x, slope, away.y));

    under = (tops - slope) * pixels_a_unit;
    valley = (tops - slope) * vec3(11.0, 14.0, 90.0) - vec3(0.0, 0.0, 0.3);
    foot = 3.0 + 3.0 * slope * HORIZON / eye.y;
    crown_pixels = CROWN_HEIGHT * pixels_a_unit;
    air = fog_colour * brightness;
    far_paint = hazed(0.7, 4000.0);
    near_paint = hazed(0.6, 1200.0);
    wood_paint = hazed(0.42, 340.0);
    vec3 land = land_colour * light_on_land();
    foot_paint = brightness * mix(fog_colour, land, clearness_at(150.0, haze));
}
