#include "frame.glsl"
#include "light.glsl"
#include "prop.glsl"

#define ACROSS prop[1].xyz
#define UPWARD prop[2].xyz

out vec2 uv;
out vec3 position;
flat out vec3 normal;

void main() {
    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    position = CENTRE + ACROSS * (2.0 * uv.x - 1.0) + UPWARD * (1.0 - 2.0 * uv.y);
    normal = (FLAGS & 2) != 0 ? round(normalize(cross(ACROSS, UPWARD))) : vec3(0.0, 1.0, 0.0);
    // Drawn towards the eye: the same pixels, but in front of a wall or floor that it lies on.
    gl_Position = projected(drawn_at(position) * 0.99);
}
