// A square that faces the camera, round a lantern's light.

#include "frame.glsl"
#include "light.glsl"
#include "prop.glsl"

#define SIZE prop[1].x

out vec2 offset;  // From the light, in cells.
out vec2 margins;
out vec3 position;
#include "conditions.glsl"

void main() {
    hand_on_conditions();
    offset = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * SIZE;
    vec3 across = normalize(vec3(-camera_ahead.z, 0.0, camera_ahead.x));
    position = CENTRE + across * offset.x + vec3(0.0, offset.y, 0.0);
    margins = gap_margins(position);
    // Drawn towards the eye, in front of the lantern's wall.
    gl_Position = projected(drawn_at(position) * max(1.0 - SIZE / length(CENTRE), 0.5));
}
