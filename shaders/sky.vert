// The sky above one span of wall: a level triangle from the eye out to the wall's top.

#include "frame.glsl"

uniform float level;  // Above the eye.

in vec4 ends;

out vec3 position;

void main() {
    vec2 ground = gl_VertexID == 0 ? ends.xy : gl_VertexID == 1 ? ends.zw : vec2(0.0);
    position = vec3(ground.x, level, ground.y);
    gl_Position = projected(position);
    gl_Position.z = gl_Position.w - 0.002;
}
