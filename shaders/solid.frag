#include "frame.glsl"
#include "light.glsl"
#include "gap.glsl"

uniform vec3 paint, centre;

in vec3 position, normal;

out vec4 colour;

void main() {
    if (outside_gap(position)) discard;
    // Users' models are not always closed, or wound one way.
    vec3 outward = normalize(gl_FrontFacing ? normal : -normal);
    // From over the viewer's shoulder, so that no two faces in view are the same grey.
    vec3 back = -normalize(centre);
    float facing = max(dot(outward, normalize(back + vec3(-0.6 * back.z, 0.8, 0.6 * back.x))), 0.0);
#ifdef MODERN
    vec3 shaded = lit(paint, position, outward, 0.15 + 1.4 * facing * facing, 0.5, 0.0);
#else
    vec3 shaded = paint * (0.3 + 0.95 * facing);
#endif
    colour = vec4(by_torchlight(shaded, position), 1.0);
}
