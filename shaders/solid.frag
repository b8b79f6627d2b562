#include "frame.glsl"
#include "light.glsl"
#include "prop.glsl"

uniform sampler2D image;
uniform vec2 mirrored;  // 1 along an axis where every other copy of the image is flipped.

in vec3 position, normal, paint;
in vec2 uv;
flat in Conditions now;

out vec4 colour;

void main() {
    vec3 albedo = paint;
    if (TEXTURED) albedo *= texture(image, mix(uv, 1.0 - abs(mod(uv, 2.0) - 1.0), mirrored)).rgb;
    if (outside_gap(position)) discard;
    // Users' models are not always closed, or wound one way.
    vec3 outward = normalize(gl_FrontFacing ? normal : -normal);
    // From over the viewer's shoulder, so that no two faces in view are the same grey.
    vec3 back = -normalize(CENTRE);
    float facing = max(dot(outward, normalize(back + vec3(-0.6 * back.z, 0.8, 0.6 * back.x))), 0.0);
    vec3 shaded = albedo * (0.3 + 0.95 * facing);
    if (MODERN) {
        // Lanterns are looked up a little way out, so that the side that faces one is brighter.
        vec3 light = ambient_on(outward) * (0.75 + 0.25 * outward.y + 0.2 * facing);
        if (HAS_LANTERNS) light += lantern_light(now, baked_under(position + 0.4 * outward)) * (0.6 + facing);
        if (SKY) light += 0.75 * sun_on(outward) * sun_at(position + 0.06 * outward);
        shaded = lit(now, albedo, light, position, outward, 0.15 + 1.4 * facing * facing, 0.0, 1.0 / gl_FragCoord.w);
    }
    colour = vec4(dimmed(now, shaded, position), 1.0);
    if (IS_REFLECTION) colour *= reflectance(now, position);
}
