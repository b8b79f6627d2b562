// What sights are made of: random numbers, light, and rectangles that face the eye or flap.

uniform float presence;  // From 0, when the sight can't be seen, to 1.
uniform float progress;  // Through an episode, such as one flight across the sky, from 0 to 1.
uniform int episode, seed;
uniform vec4 wings;  // Half their span, the beats in a cycle, their swing, and the lag of the tips.

out vec2 uv;
out vec3 levelled_place;
out vec4 tint;
flat out vec3 veil;

const float TAU = 6.2831853;
const vec3 UP = vec3(0.0, 1.0, 0.0);
const int WING_PARTS = 5;

vec2 corner;  // Which corner of its rectangle this vertex is, from 0 to 1 across and down.

// Four numbers from 0 to 1, which depend only on the seed and these two.
vec4 randoms(int number, int concern) {
    uvec4 bits = uvec4(number, concern, seed, 1) * 1664525u + 1013904223u;
    bits += bits.yzxy * bits.wxyz;
    bits ^= bits >> 16u;
    bits += bits.wxyz * bits.yzwx;
    bits ^= bits >> 16u;
    return vec4(ivec4(bits * 0x9E3779B1u >> 8u)) / 16777216.0;
}

// Smoothstep; `zero` may lie above `one`.
float ease(float zero, float one, float value) {
    return smoothstep(0.0, 1.0, (value - zero) / (one - zero));
}

// The unit vector on a bearing from north, and at an angle above the horizon. Both are radians.
vec3 towards(float bearing, float rise) {
    return vec3(sin(bearing) * cos(rise), sin(rise), -cos(bearing) * cos(rise));
}

// Set the tint and the veil for something that is among the walls.
void light_in_air(vec3 position, float opacity) {
    vec3 light = ambient_light;
    if (SKY) light = mix(light, bounced_light, 0.3) + 0.7 * direct_light * sun_at(position);
    vec3 lanterns = lantern_light(conditions(), baked_under(position));
    light += 1.3 * lanterns * ease(2.2, 0.8, position.y + eye.y);
    light /= max(0.9 * max(light.r, light.g), 1.0);  // Or pale things would lose their colour.
    float depth = dot(position, camera_ahead);
    vec3 fog = lit(conditions(), vec3(0.0), light, position, -position, 1.0, 0.1, depth);
    vec3 white = lit(conditions(), vec3(1.0), light, position, -position, 1.0, 0.1, depth);
    tint = vec4(white - fog, 1.0) * opacity;
    veil = fog * opacity;
}

// The same for something in the sky, which has this share of haze in front of it.
void light_in_sky(float hazy, float opacity) {
    tint = vec4((ambient_light + 0.5 * direct_light) * (1.0 - hazy), 1.0) * opacity;
    veil = fog_colour * hazy * opacity;
}

// Finish the vertex. It shows a point of the image, the whole of which would cover so many pixels.
void emit(vec3 position, vec2 point, vec2 pixels) {
    float texels = float(textureSize(image, 0).x), margin = 0.5 / texels;
    vec2 copy = clamp(exp2(round(log2(pixels / texels))), 4.0 / texels, 0.5);
    uv = copy + margin + point * (copy - 2.0 * margin);
    vec3 dimming = SHAPE >= SKEIN ? vec3(brightness) : dimmed(conditions(), vec3(1.0), position);
    dimming *= presence;
    tint *= vec4(dimming, presence);
    veil *= dimming;
    levelled_place = levelled(position);
    gl_Position = projected(position);
}

// The image facing the eye, with half its width and height, and turned by an angle.
void billboard(vec3 centre, vec2 size, float angle) {
    float depth = max(dot(centre, camera_ahead), NEAREST), pixel = depth / pixels_a_unit;
    // One that would be too small to draw steadily is drawn larger and fainter.
    vec2 drawn = max(size, 2.0 * pixel);
    float share = size.x * size.y / (drawn.x * drawn.y);
    tint *= share;
    veil *= share;
    // One that can't be seen is shrunk to a point, which costs nothing to fill.
    vec3 middle = levelled(centre), reach = vec3(1.5 * drawn.y, 0.0, 0.0);
    middle = vec3(middle.x, middle.y + reach.x, depth);
    float clear = clear_of_walls(middle - reach) + clear_of_walls(middle + reach);
    float shows = step(0.004, clear * (tint.r + tint.g + tint.b + tint.a));

    vec2 offset = vec2(2.0, -2.0) * (corner - 0.5) * drawn * shows;
    offset = mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * offset;
    vec3 right = normalize(cross(camera_ahead, UP));
    vec3 position = centre + right * offset.x + cross(right, camera_ahead) * offset.y;
    emit(position, corner, 2.0 * drawn / pixel);
}

// The image stretched along the sky from one point to another, with this half width in radians.
void streak(vec3 tail, vec3 head, float width) {
    float range = length(head), drawn = max(width, 2.0 / pixels_a_unit);
    vec3 along = normalize(head - tail), aside = normalize(cross(along, head));
    vec2 cap = (2.0 * corner - 1.0) * drawn * range;
    vec2 pixels = (vec2(distance(head, tail) / range, 0.0) + 2.0 * drawn) * pixels_a_unit;
    tint *= width / drawn;
    emit(mix(tail, head, corner.x) + along * cap.x + aside * cap.y, corner, pixels);
}

// One part of a winged thing: four panels from tip to tip, and then its body. The top three
// quarters of the image show it from above, and the rest from the side. It faces right.
void winged(int part, vec3 centre, vec3 forward, vec3 up, float beat, float effort) {
    const float PLAN = 0.75, RAISED = 0.25;
    vec3 right = normalize(cross(forward, up)), offset = forward * (2.0 * corner.x - 1.0) / PLAN;
    up = cross(right, forward);
    vec2 point = vec2(corner.x, mix(PLAN, 1.0, corner.y));
    if (part == WING_PARTS - 1) {
        offset += up * (1.0 - 2.0 * corner.y) * (1.0 - PLAN) / PLAN;
    } else {
        float across = 0.5 * (float(part) + corner.y) - 1.0, inner = min(abs(across), 0.5);
        vec2 lengths = vec2(inner, abs(across) - inner);
        vec2 angles = wings.z * (RAISED + effort * sin(beat - vec2(0.0, wings.w)));
        offset += right * sign(across) * dot(lengths, cos(angles)) + up * dot(lengths, sin(angles));
        point.y = PLAN * (0.5 + 0.5 * across);
    }
    float pixels = 2.0 * wings.x / PLAN * pixels_a_unit / max(dot(centre, camera_ahead), NEAREST);
    emit(centre + offset * wings.x * step(0.004, tint.a), point, pixels * vec2(1.0, 0.7));
}
