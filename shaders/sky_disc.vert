// A square round the sun or the moon. It lies flat on the screen, so that the disc stays round in
// the corner of a wide lens.

#include "frame.glsl"

const float RADIUS = 0.046, HALO = 3.2;  // As a slope, and in radii.

uniform vec3 sun, moon;

out vec3 position;
out vec2 on_disc;  // In radii.
flat out float is_moon;

void main() {
    is_moon = float(gl_InstanceID);
    vec3 centre = gl_InstanceID == 0 ? sun : moon;
    on_disc = HALO * (2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0);
    vec3 right = normalize(cross(camera_ahead, vec3(0.0, 1.0, 0.0)));
    vec3 up = cross(right, camera_ahead);
    position = centre + RADIUS * dot(centre, camera_ahead) * (right * on_disc.x + up * on_disc.y);
    gl_Position = projected(100.0 * position);
}
