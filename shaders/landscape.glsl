// What the hills, fields and trees share.

#include "frame.glsl"
#include "light.glsl"

const float HORIZON = 130.0;  // In cells: where the fields and trees give way to the hills.

uniform vec3 land_colour;
uniform mat4 skyline;  // See `skyline.py`.

// A place on the ground, measured from the eye.
vec2 from_eye(vec2 place) {
    return place - vec2(eye_cell) - eye.xz;
}

// The lowest that the walls' tops come between two places on the ground, as a height above the eye.
float skyline_between(vec2 left, vec2 right) {
    vec2 ahead = normalize(camera_ahead.xz);
    vec2 depths = max(ahead * mat2(left, right), 0.01);
    vec2 slopes = vec2(-ahead.y, ahead.x) * mat2(left, right) / depths;
    vec2 sectors = clamp(floor(8.0 + 5.0 * slopes), 0.0, 15.0);
    // A sector that lies outside the two is raised out of the running.
    vec4 first = sectors.x - vec4(0.0, 1.0, 2.0, 3.0), last = sectors.y - vec4(0.0, 1.0, 2.0, 3.0);
    vec4 lowest = skyline[0] + 1e3 * max(max(first, -last), 0.0);
    lowest = min(lowest, skyline[1] + 1e3 * max(max(first - 4.0, 4.0 - last), 0.0));
    lowest = min(lowest, skyline[2] + 1e3 * max(max(first - 8.0, 8.0 - last), 0.0));
    lowest = min(lowest, skyline[3] + 1e3 * max(max(first - 12.0, 12.0 - last), 0.0));
    return min(min(lowest.x, lowest.y), min(lowest.z, lowest.w)) * min(depths.x, depths.y);
}

vec3 light_on_land() {
    return ambient_light + sun_on(vec3(0.0, 1.0, 0.0));
}

