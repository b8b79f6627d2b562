#include "frame.glsl"

uniform vec3 centre, across, upward;

out vec2 uv;
out vec3 position;

void main() {
    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    position = centre + across * (2.0 * uv.x - 1.0) + upward * (1.0 - 2.0 * uv.y);
    // Drawn towards the eye: the same pixels, but in front of a wall or floor that it lies on.
    gl_Position = projection * vec4(position * 0.99, 1.0);
}
