uniform vec2 screen, middle;
uniform float pixels_a_cell;
uniform bool outline;  // A dark, wider copy goes first, or white lines are lost on white mortar.
uniform vec3 camera;  // East, south and heading.

#ifdef LINES
in vec4 ends;
#else
in vec3 place, paint;
#endif

out vec2 from_camera;
out vec2 pixels_inside;
flat out vec4 ink;

mat2 clockwise(float angle) {
    return mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
}

void main() {
#ifdef LINES
    // A pixel wider than the line on every side, to fade its edges in.
    float half_width = max(0.5, 0.03 * pixels_a_cell) * (outline ? 2.0 : 1.0) + 0.5;
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    vec2 along = ends.zw - ends.xy;
    vec2 point = mix(ends.xy, ends.zw, corner.x * 0.5 + 0.5);
    point += (along * corner.x * 0.6 + along.yx * corner.y) * half_width / pixels_a_cell;
    pixels_inside = half_width * vec2(1.0 - corner.y, 1.0 + corner.y);
    ink = vec4(1.0);
#else
    const vec2 ARROW[3] = vec2[](vec2(0.0, -0.36), vec2(0.26, 0.26), vec2(-0.26, 0.26));
    vec2 point = place.xy + clockwise(place.z) * ARROW[gl_VertexID] * (outline ? 1.3 : 1.0);
    pixels_inside = vec2(1.0);
    ink = vec4(paint, 1.0);
#endif
    if (outline) ink = vec4(0.0, 0.0, 0.0, 0.6);
    from_camera = clockwise(-camera.z) * (point - camera.xy);
    vec2 pixel = middle + from_camera * vec2(1.0, -1.0) * pixels_a_cell;
    gl_Position = vec4(pixel / screen * 2.0 - 1.0, 0.0, 1.0);
}
