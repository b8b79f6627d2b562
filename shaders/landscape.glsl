// What the hills, fields and trees share.

#include "frame.glsl"
#include "light.glsl"

const float HORIZON = 130.0;  // In cells: where the fields and trees give way to the hills.

uniform vec3 land_colour;
uniform float skyline;  // The slope of sight below which the walls hide everything.

// A place on the ground, measured from the eye.
vec2 from_eye(vec2 place) {
    return place - vec2(eye_cell) - eye.xz;
}

vec3 light_on_land() {
    return ambient_light + sun_on(vec3(0.0, 1.0, 0.0));
}

// How much of a colour comes through the haze, as in `lit`.
float clearness_at(float depth) {
    return 1.0 / (1.0 + haze * max(depth, 0.0));
}
