#include "map.glsl"

const vec4 DARK_GLASS = vec4(0.01, 0.015, 0.04, 0.84);

in vec2 from_camera;
in vec3 pixels_inside;
flat in vec3 ink;

out vec4 colour;

void main() {
    float inside = min(pixels_inside.x, min(pixels_inside.y, pixels_inside.z));
    // The rim is soft, as a hard edge that hardly moves is what burns in.
    float to_rim = REACH - length(from_camera);
    float coverage = min(inside, 1.0) * smoothstep(0.0, 0.3, SHAPE == DISC ? to_rim : to_rim - 0.2);
    colour = SHAPE == DISC ? DARK_GLASS : vec4(ink, 1.0);
    colour = vec4(colour.rgb * min(BRIGHTNESS, 1.0), colour.a) * coverage * OPACITY;
}
