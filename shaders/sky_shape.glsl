// The sky above one span of wall: a level triangle from the eye out to the wall's top.

#include "frame.glsl"

uniform float level;    // Above the eye.
uniform float overlap;  // How far it reaches beyond each edge, as a slope.

in vec4 ends;

// Place this vertex, and give the point of the ground under it as if the sky were one unit high.
vec2 place_sky() {
    vec2 end = gl_VertexID == 0 ? ends.xy : ends.zw, other = gl_VertexID == 0 ? ends.zw : ends.xy;
    vec2 aside = vec2(-end.y, end.x), ground = end - sign(dot(aside, other)) * overlap * aside;
    ground *= gl_VertexID == 2 ? 0.0 : level / max(level - overlap * length(end), 0.01 * level);
    gl_Position = projected(vec3(ground.x, level, ground.y));
    gl_Position.z = gl_Position.w - 0.002;
    return ground / level;
}
