#include "map.glsl"

in vec4 ends;
in vec4 place;  // East, south, heading and size.
in vec3 paint;

out vec2 from_camera;
out vec3 pixels_inside;  // Of each edge.
flat out vec3 ink;

mat2 clockwise(float angle) {
    return mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
}

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0, point;
    ink = SHAPE == MARKS ? paint : vec3(1.0);
    if (SHAPE == DISC) {
        point = CAMERA + corner * REACH;
        pixels_inside = vec3(1.0);
    } else if (SHAPE == WALLS) {
        // A pixel wider than the line, to fade its edges in.
        float half_width = max(0.75, 0.055 * PIXELS_A_CELL) + 0.5;
        vec2 along = ends.zw - ends.xy;
        point = mix(ends.xy, ends.zw, corner.x * 0.5 + 0.5);
        point += (along * corner.x * (half_width - 0.5) + along.yx * corner.y * half_width) / PIXELS_A_CELL;
        pixels_inside = half_width * vec3(1.0 - corner.y, 1.0 + corner.y, 1.0);
    } else {
        const mat3x2 ARROW = mat3x2(vec2(0.0, -0.58), vec2(0.42, 0.42), vec2(-0.42, 0.42));
        const vec3 HEIGHTS = vec3(1.0, 0.775, 0.775);
        vec3 this_corner = vec3(equal(ivec3(gl_VertexID), ivec3(0, 1, 2)));
        point = place.xy + clockwise(place.z) * (ARROW * this_corner) * place.w;
        pixels_inside = this_corner * HEIGHTS * place.w * PIXELS_A_CELL;
    }
    from_camera = clockwise(-HEADING) * (point - CAMERA);
    vec2 pixel = MIDDLE + from_camera * vec2(1.0, -1.0) * PIXELS_A_CELL;
    gl_Position = vec4(pixel / SCREEN * 2.0 - 1.0, 0.0, 1.0);
}
