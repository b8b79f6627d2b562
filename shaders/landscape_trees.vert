// A tree, as an upright image that faces the eye, or its shadow, as that image laid on the ground.

#include "landscape.glsl"

const float SIDE = 512.0, LAST_LEVEL = 5.0;  // Of the atlas: see `landscape.py`.
const float SHADOW_LEVEL = 3.0, SHADOW_OPACITY = 0.9;

uniform sampler2D atlas;
uniform vec2 maze_size;

in vec3 tree;   // East, south and height.
in vec3 image;  // Its number in the atlas, its width over its height, and its shade from 0 to 1.

out vec2 uv;
out vec3 light;
flat out vec4 veil;  // The haze in front of it, and its opacity.
flat out float greying;  // By night, as in `lit`.

// Trees fade out at the horizon, and where a camera that has left the maze would fly through them.
float opacity_at(float range) {
    float clearance = length(vec2(range, max(eye.y - tree.z, 0.0)));
    vec2 eye_place = vec2(eye_cell) + eye.xz;
    float outside = min(distance(eye_place, clamp(eye_place, vec2(0.0), maze_size)), 1.0);
    float near = mix(1.0, smoothstep(3.8, 4.6, clearance), outside);
    return near * (1.0 - smoothstep(0.8 * HORIZON, HORIZON, range));
}

// Where a point of the tree's square is in the atlas, at a level of halving.
vec2 in_atlas(vec2 point, float level) {
    float side = SIDE * exp2(-level);
    vec2 corner = level == 0.0 ? vec2(0.0) : vec2(SIDE, SIDE - 2.0 * side);
    vec2 texel = corner + vec2(0.0, SIDE * image.x) + 0.5 + point * (side - 1.0);
    return texel / vec2(textureSize(atlas, 0));
}

void main() {
    vec2 ground = from_eye(tree.xy), sunward = normalize(towards_light.xz);
    float range = length(ground), height = tree.z, opacity = opacity_at(range);
    float side = float(gl_VertexID & 1) - 0.5, up = float(gl_VertexID >> 1);
    float depth = dot(vec3(ground.x, -eye.y, ground.y), camera_ahead);
    float level = floor(log2(SIDE * max(depth, 0.1) / (height * pixels_a_unit)) + 0.8);
    vec3 position;
    if (SHADOW) {
        // The crown is as deep as it is wide, so its shadow is never shorter than that.
        float reach = length(towards_light.xz) / towards_light.y, girth = 0.3 * image.y;
        vec2 across = vec2(-sunward.y, sunward.x);
        ground += height * (across * side * image.y - sunward * up * (reach + girth));
        position = vec3(ground.x, -0.98 * eye.y, ground.y);
        level = max(level + 2.0, SHADOW_LEVEL);
        light = vec3(0.0);
        opacity *= SHADOW_OPACITY * (1.0 - ambient_light.g / light_on_land().g) + 0.1;
        opacity *= clamp(eye.y - 0.5, 0.0, 1.0) * (1.0 - smoothstep(40.0, 65.0, range));
    } else {
        vec2 away = ground / range, right = vec2(-away.y, away.x), span = right * height * image.y;
        // What the walls will cover is cut off.
        float hidden = eye.y + skyline_between(ground - 0.5 * span, ground + 0.5 * span);
        if (sees_over_walls == 0.0) up = max(up, min(hidden / height, 1.0));
        ground += side * span;
        position = vec3(ground.x, up * height - eye.y, ground.y);
        // The light is linear across and up, so that it is the same wherever the tree is cut.
        float sun = (0.56 - 0.22 * dot(away, sunward)) * (0.45 + 0.65 * up);
        sun += 0.5 * side * dot(right, sunward);
        light = ambient_light * (0.75 + 0.3 * up) + direct_light * sun;
        light *= 0.82 + 0.26 * image.z;
    }
    float mirror = fract(16.0 * image.z) < 0.5 ? -1.0 : 1.0;
    uv = in_atlas(vec2(0.5 + mirror * side * image.y, 1.0 - up), clamp(level, 0.0, LAST_LEVEL));

    float clearness = clearness_at(max(depth, 0.0) * (SHADOW ? 1.0 : 0.85), haze);
    greying = 0.35 * night;
    light *= clearness * brightness * opacity;
    veil = opacity * vec4(fog_colour * (1.0 - clearness) * brightness, 1.0);
    gl_Position = opacity > 0.0 ? projected(position) : vec4(0.0, 0.0, 2.0, 1.0);
}
