// What moves among the walls. All of it repeats with the phase, so that a loop has no seam.

uniform vec4 flight;    // The cells after which fliers repeat, and their radius, height and laps.
uniform float flutter;  // How far they stray from a smooth path.
uniform vec4 place;     // Of a thing that keeps to one, with half its size.

// A pattern repeats all over the world, every `period` cells. This moves a point of it to the copy
// that is best in view, measured from the eye. It gives an opacity, which is 0 where that changes.
float wrap(inout vec3 point, float period) {
    vec2 middle = 0.3 * period * camera_ahead.xz;
    vec2 offset = point.xz - mod(vec2(eye_cell), period) - eye.xz - middle;
    offset -= period * round(offset / period);
    point = vec3(middle.x + offset.x, point.y - eye.y, middle.y + offset.y);
    return ease(0.5 * period, 0.38 * period, length(offset));
}

// It fades what would otherwise fill the screen, or be cut off by the lens.
float far_enough(vec3 position, float depth) {
    depth = max(depth, 2.0 * projection[3][2] / (projection[2][2] - 1.0));
    return ease(0.5 * depth, depth, dot(position, camera_ahead));
}

void falling(int number) {
    const float SIZE = 0.023, DROP = SKY ? 3.0 : HEIGHT;
    // Most keep close to the camera, where they show among the walls and not only above them.
    float period = number % 3 == 0 ? 7.0 : 2.5;
    vec4 home = randoms(number, 0), habit = randoms(number, 1);
    // Under a sky the layer rises with the camera.
    float bottom = SKY ? max(eye.y - 0.5 * DROP - 0.5, -0.3) : 0.0;
    float up = fract(home.y - phase - bottom / DROP), height = bottom + DROP * up;
    float swing = TAU * (phase * floor(2.0 + 3.0 * habit.x) + habit.y);
    vec2 sway = vec2(sin(swing), cos(TAU * (2.0 * phase + habit.z))) * (0.03 + 0.06 * habit.w);
    vec2 blown = SKY ? vec2(-0.35, 0.15) * height * (0.5 + home.w) : vec2(0.0);
    vec3 position = vec3(period * home.xz + sway + blown, height + 0.012 * cos(2.0 * swing)).xzy;

    float opacity = wrap(position, period) * ease(0.5, 0.4, abs(up - 0.5));
    light_in_air(position, opacity * ease(0.0, 0.04, height) * far_enough(position, 0.35));
    float facing = abs(cos(TAU * (phase * floor(2.0 + 5.0 * habit.z) + habit.x)));
    tint.rgb *= 0.85 + 0.25 * facing;
    float turn = TAU * (habit.w + phase * floor(5.0 * habit.y - 2.0)) + 0.6 * sin(swing);
    billboard(position, SIZE * (0.6 + 0.6 * home.w) * vec2(0.35 + 0.65 * facing, 1.0), turn);
}

// Where a flier is, from the middle of the floor of its cell, at some share of a cycle.
vec3 on_circuit(vec4 habit, float share) {
    float lap = TAU * (share * flight.w * sign(habit.x - 0.5) + habit.y);
    vec3 loop = vec3(cos(lap), 0.25 * sin(2.0 * lap + TAU * habit.z), sin(lap));
    loop.xz *= 0.8 + 0.2 * sin(3.0 * lap + TAU * habit.zw);
    vec3 stray = sin(TAU * (share * vec3(7.0, 13.0, 5.0) + habit.zwy));
    return flight.y * loop + flutter * stray + UP * flight.z * (0.85 + 0.3 * habit.w);
}

void flier(int number, int part) {
    const float STEP = 0.008;
    vec4 home = randoms(number, 0), habit = randoms(number, 1);
    vec3 position = on_circuit(habit, phase);
    vec3 before = position - on_circuit(habit, phase - STEP);
    vec3 after = on_circuit(habit, phase + STEP) - position;
    position.xz += floor(flight.x * home.xy) + 0.5;
    float opacity = wrap(position, flight.x);
    // It swerves over or under the camera.
    position.y += sign(flight.z - 0.5) * 0.17 * ease(1.0, 0.25, length(position));
    light_in_air(position, opacity * far_enough(position, 1.5 * wings.x + 0.15));
    if (!SKY) tint.rgb = max(tint.rgb, 0.55 * tint.a);  // Or a bat would be lost in a dark place.

    // What flutters holds its head high, which also shows its wings to a level camera.
    vec3 forward = normalize((before + after) * vec3(1.0, 0.4, 1.0));
    forward = normalize(forward + 18.0 * flutter * UP);
    vec3 bank = 2.0 * (normalize(after) - normalize(before));
    bank /= 1.0 + length(bank);
    float effort = 0.2 + 0.8 * ease(-0.8, -0.2, sin(TAU * (3.0 * phase + home.z)));
    winged(part, position, forward, UP + bank, TAU * (wings.y * phase + home.w), effort);
}

void firefly(int number) {
    float period = number % 2 == 0 ? 10.0 : 4.0;
    vec4 home = randoms(number, 0), habit = randoms(number, 1);
    vec3 position = vec3(period * home.x, 0.12 + HEIGHT * home.y * home.y, period * home.z);
    position += vec3(0.16, 0.06, 0.16) * sin(TAU * (phase * vec3(1.0, 2.0, 1.0) + habit.xyz));
    position += 0.03 * sin(TAU * (phase * vec3(3.0, 5.0, 4.0) + habit.zxy));
    float glow = 0.08 + ease(-0.3, 0.8, sin(TAU * (phase * floor(2.0 + 2.0 * home.w) + habit.w)));
    glow *= wrap(position, period);
    tint = vec4(1.5, 1.7, 0.45, 0.0) * glow * far_enough(position, 0.4);
    billboard(position, vec2(0.018 + 0.007 * length(position)), 0.0);
}

void perched() {
    light_in_air(place.xyz, 1.0);
    tint.rgb += 0.15;  // Or it would be lost against the night sky.
    billboard(place.xyz, place.ww, 0.03 * sin(TAU * phase));
}

// They blink, and shut when the camera comes near.
void eyes() {
    float blink = ease(0.0, 0.04, abs(fract(3.0 * phase) - 0.5));
    float open = blink * ease(0.6, 1.0, length(place.xyz));
    tint = vec4(vec3(1.3 * sqrt(open)), 0.0);
    billboard(place.xyz, place.w * vec2(1.0, max(open, 0.01)), 0.1 * sin(TAU * phase));
}

// Drops fly from a fountain's jet and from the lips of its two bowls. Its size is its height.
void spray(int number) {
    const float FALLS = 11.0;  // In a cycle.
    // Each is the radius and height at which drops start, and then those at which they land.
    const vec4 JET = vec4(0.0, 0.98, 0.11, 0.75);
    const vec4 UPPER = vec4(0.122, 0.745, 0.18, 0.47), LOWER = vec4(0.207, 0.47, 0.3, 0.12);
    vec4 habit = randoms(number, 0), path = number % 4 == 0 ? JET : number % 4 == 1 ? UPPER : LOWER;
    float time = fract(FALLS * phase + habit.x), leap = path == JET ? 0.3 + 0.4 * habit.y : 0.0;
    float radius = mix(path.x, path.z, time * (0.6 + 0.6 * habit.w));
    float height = mix(path.y, path.w, time * time) + leap * time * (1.0 - time);
    vec3 outward = towards(TAU * habit.z, 0.0);
    vec3 position = place.xyz + place.w * (radius * outward + height * UP);
    // The fountain has no depth to hide the drops behind it, so those are faint.
    float in_front = ease(0.9, 0.5, dot(outward.xz, normalize(place.xz)) * float(path != JET));
    light_in_air(position, ease(0.0, 0.1, time) * ease(1.0, 0.85, time) * in_front);
    float glint = ease(0.7, 1.0, sin(TAU * (23.0 * phase + 9.0 * habit.w)));
    tint *= vec4(vec3(0.7 + 1.8 * glint), 0.0) * far_enough(position, 0.3);
    billboard(position, vec2(0.009, 0.011 + 0.014 * time), 0.0);
}
