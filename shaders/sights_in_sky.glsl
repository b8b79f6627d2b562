// What is seen in the sky. It is too far off to shift as the camera moves, and it keeps to the
// band that shows between the tops of the walls and the top of the screen.

uniform int count;  // Of rectangles.

const float RANGE = 30.0;

// Geese cross the sky in a V, on another course in each episode.
void skein(int number, int part) {
    vec4 course = randoms(episode, 0), habit = randoms(number, 1);
    vec3 forward = towards(TAU * course.x, 0.0), right = cross(forward, UP);
    float rank = float((number + 1) / 2), arm = number % 2 == 0 ? 0.8 : -1.0;
    vec3 position = forward * (76.0 * (progress - 0.45) - rank * (1.15 + 0.2 * arm));
    position += right * (sign(course.y - 0.5) * (9.0 + 5.0 * course.z) + arm * rank) + 6.5 * UP;
    position += 0.12 * sin(TAU * (3.0 * progress + habit.xyz) + 0.6 * rank);
    float hazy = 0.006 * length(position);
    light_in_sky(hazy, ease(0.5, 0.35, abs(progress - 0.5)));
    tint.rgb *= 0.45;  // Their undersides are in shade.
    winged(part, position, forward, UP, TAU * (wings.y * phase + habit.w), 1.0);
}

// They drift once round the compass in an episode. The farthest is first.
void balloon(int number) {
    vec4 habit = randoms(number, 0);
    float near = (float(number) + 1.0) / float(count);
    float bearing = TAU * (randoms(0, 1).x + 0.382 * float(number) + progress);
    float rise = 0.17 + 0.17 * near + 0.04 * sin(TAU * (4.0 * progress + habit.x));
    light_in_sky(0.4 - 0.3 * near, 1.0);
    billboard(RANGE * towards(bearing, rise), vec2(RANGE * (0.03 + 0.08 * near * near)), 0.0);
}

// They rise from two far places, and spread out as the wind takes them.
void sky_lantern(int number) {
    vec4 habit = randoms(number, 0), source = randoms(0, 1);
    float life = fract(progress + habit.x), near = habit.y * habit.y * habit.y;
    float bearing = TAU * (source.x + 0.45 * float(number % 2)) + 0.9 * life;
    bearing += (habit.z + habit.w - 1.0) * (0.7 + 0.9 * life);
    float flame = 0.9 + 0.1 * sin(TAU * (11.0 * phase + habit.z));
    tint = vec4(vec3(flame), 0.6) * ease(0.0, 0.1, life) * ease(1.0, 0.7, life);
    float size = RANGE * (0.011 + 0.03 * near) * (1.0 - 0.5 * life);
    vec3 position = RANGE * towards(bearing, life * (0.45 + 0.25 * near));
    billboard(position, vec2(size), 0.12 * sin(TAU * (phase + habit.w)));
}

void shooting_star() {
    const float SHARE = 0.3;  // Of an episode.
    vec4 course = randoms(episode, 0);
    float time = clamp((progress - (1.0 - SHARE) * course.w) / SHARE, 0.0, 1.0);
    float bearing = TAU * course.x, rise = 0.4 + 0.17 * course.y;
    vec3 start = towards(bearing, rise);
    vec3 path = towards(bearing + 0.55 * sign(course.z - 0.5), rise - 0.22) - start;
    tint = vec4(1.5, 1.6, 1.7, 0.0) * ease(0.0, 0.25, time) * ease(1.0, 0.7, time);
    streak(RANGE * (start + path * (0.55 * time - 0.05)), RANGE * (start + path * time), 0.007);
}

// Where a spark is, from the middle of its burst. The air slows it, and then it sinks.
vec3 flung(vec3 direction, float time) {
    return direction * (1.0 - exp(-5.0 * time)) - 0.45 * UP * time * time;
}

void firework(int number) {
    const int BURSTS = 6;
    const float GOLDEN_ANGLE = 2.39996, SHARE = 0.6;
    int slot = number % BURSTS, spark = number / BURSTS;
    float clock = progress + float(slot) / float(BURSTS);
    int burst = BURSTS * (episode + int(clock)) + slot;
    vec4 shell = randoms(burst, 0), habit = randoms(number, burst);
    float time = clamp((fract(clock) - (1.0 - SHARE) * shell.w) / SHARE, 0.0, 1.0);
    float bearing = TAU * (randoms(0, 1).x + 0.5 * float(slot % 2)) + 1.3 * shell.x;
    vec3 middle = RANGE * towards(bearing, 0.26 + 0.18 * shell.y);

    bool is_inner = spark % 3 == 0;
    float up = 1.0 - 2.0 * (float(spark) + 0.5) / float(count / BURSTS);
    vec3 direction = towards(GOLDEN_ANGLE * float(spark) + TAU * shell.z, asin(up));
    direction = (direction + 0.2 * (habit.xyz - 0.5)) * (is_inner ? 0.5 : 1.0);
    vec3 colour = 0.65 + 0.38 * cos(TAU * (shell.z + vec3(0.0, 0.33, 0.67)));
    colour = mix(vec3(1.0, 0.78, 0.4), colour, is_inner ? 0.0 : ease(0.0, 0.15, time));
    float twinkle = 1.0 - ease(0.4, 0.8, time) * (0.5 + 0.5 * sin(60.0 * time + 40.0 * habit.x));
    float glow = ease(0.0, 0.03, time) * ease(0.75 + 0.25 * habit.w, 0.4, time) * twinkle;
    tint = vec4(2.6 * colour * glow, 0.0);
    float radius = RANGE * (0.13 + 0.08 * shell.y);
    vec3 tail = middle + radius * flung(direction, 0.45 * time - 0.002);
    streak(tail, middle + radius * flung(direction, time), 0.0028);
}

// It stands opposite the sun, but always at a height where it can be seen.
void rainbow(int number) {
    const float INNER = 0.62, OUTER = 0.78, SUNK = 0.27;
    vec3 away = normalize(vec3(-towards_light.x, 0.0, -towards_light.z)), right = cross(away, UP);
    vec3 axis = away * cos(SUNK) - UP * sin(SUNK);
    float along = 2.8 * ((float(number) + corner.x) / float(count) - 0.5);
    float radius = mix(OUTER, INNER, corner.y);
    vec3 outward = right * sin(along) + cross(right, axis) * cos(along);
    vec3 direction = axis * cos(radius) + outward * sin(radius);
    float patchy = 0.75 + 0.25 * sin(2.5 * along + TAU * (progress + randoms(0, 0).x));
    tint = vec4(0.44, 0.44, 0.44, 0.3) * patchy * ease(-0.02, 0.14, direction.y);
    emit(RANGE * direction, vec2(0.5, corner.y), vec2(pixels_a_unit));
}

// Curtains hang across the northern sky. They fold slowly, and light runs along them.
void aurora(int number) {
    const int CURTAINS = 2;
    int curtain = number % CURTAINS;
    vec4 habit = TAU * randoms(curtain, 0);
    float along = (float(number / CURTAINS) + corner.x) / float(count / CURTAINS);
    float time = TAU * progress, fold = 37.0 * along + 3.0 * time + habit.x;
    float bearing = 4.6 * (along - 0.5) + 0.1 * sin(fold) + 0.5 * float(curtain) - 0.25;
    float hem = 0.1 + 0.1 * float(curtain) + 0.06 * sin(11.0 * along - time + habit.y);
    hem += 0.03 * cos(fold);
    float tall = 0.36 + 0.08 * sin(23.0 * along + 2.0 * time + habit.z);
    float pulse = 0.65 + 0.25 * sin(17.0 * along - 5.0 * time + habit.w);
    pulse += 0.12 * sin(71.0 * along + TAU * phase);
    tint = vec4(vec3(0.8 * pulse * ease(0.5, 0.3, abs(along - 0.5))), 0.0);
    vec3 position = RANGE * (towards(bearing, 0.0) + UP * (hem + tall * (1.0 - corner.y)));
    float across = 0.5 + asin(sin(16.0 * along + habit.x)) * (2.0 / TAU);
    emit(position, vec2(across, corner.y), vec2(pixels_a_unit));
}
