#include "frame.glsl"
#include "light.glsl"
#include "prop.glsl"
#include "solid.glsl"

#define SCALE prop[1].xyx
#define YAW prop[1].z
#define PITCH prop[1].w
#define PAINT prop[2].rgb

in vec3 vertex, vertex_normal, vertex_colour;
in vec2 vertex_uv;

out vec3 position, normal, paint, front, back;
out vec2 uv, margins;

vec3 turned(vec3 v) {
    v.yz = mat2(cos(PITCH), sin(PITCH), -sin(PITCH), cos(PITCH)) * v.yz;
    v.xz = mat2(cos(YAW), sin(YAW), -sin(YAW), cos(YAW)) * v.xz;
    return v;
}

void main() {
    position = CENTRE + SCALE * turned(vertex);
    normal = turned(vertex_normal);
    paint = COLOURED ? vertex_colour : PAINT;
    uv = TEXTURED ? vertex_uv : vec2(0.0);
    margins = gap_margins(position);
    gl_Position = projected(drawn_at(position));
    if (IS_LIT_AT_CORNERS) {
        front = shaded(conditions(), paint, position, normal, gl_Position.w);
        back = shaded(conditions(), paint, position, -normal, gl_Position.w);
    }
}
