#include "frame.glsl"

uniform vec3 centre, scale;
uniform float yaw, pitch;

in vec3 vertex, vertex_normal;

out vec3 position, normal;

vec3 turned(vec3 v) {
    v.yz = mat2(cos(pitch), sin(pitch), -sin(pitch), cos(pitch)) * v.yz;
    v.xz = mat2(cos(yaw), sin(yaw), -sin(yaw), cos(yaw)) * v.xz;
    return v;
}

void main() {
    position = centre + scale * turned(vertex);
    normal = turned(vertex_normal);
    gl_Position = projection * vec4(position, 1.0);
}
