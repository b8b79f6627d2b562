#include "frame.glsl"
#include "prop.glsl"

#define ACROSS prop[1].xyz
#define UPWARD prop[2].xyz

out vec2 uv;
out vec3 position;

void main() {
    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    position = CENTRE + ACROSS * (2.0 * uv.x - 1.0) + UPWARD * (1.0 - 2.0 * uv.y);
    // Drawn towards the eye: the same pixels, but in front of a wall or floor that it lies on.
    gl_Position = projected(drawn_at(position) * 0.99);
}
