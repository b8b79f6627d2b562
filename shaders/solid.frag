#include "frame.glsl"
#include "light.glsl"
#include "prop.glsl"

in vec3 position, normal, paint;

out vec4 colour;

void main() {
    if (outside_gap(position)) discard;
    // Users' models are not always closed, or wound one way.
    vec3 outward = normalize(gl_FrontFacing ? normal : -normal);
    // From over the viewer's shoulder, so that no two faces in view are the same grey.
    vec3 back = -normalize(CENTRE);
    float facing = max(dot(outward, normalize(back + vec3(-0.6 * back.z, 0.8, 0.6 * back.x))), 0.0);
    vec3 shaded = paint * (0.3 + 0.95 * facing);
    if (MODERN) shaded = lit(paint, position, outward, 0.15 + 1.4 * facing * facing, 0.0);
    colour = vec4(dimmed(shaded, position), 1.0);
    if (IS_REFLECTION) colour *= reflectance(position);
}
