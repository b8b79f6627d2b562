// The light on a solid.

// The worlds' meshes have many small triangles, for which light at the corners is enough.
const bool IS_LIT_AT_CORNERS = MODERN && !HAS_LAMP && !TEXTURED;

vec3 shaded(Conditions now, vec3 albedo, vec3 position, vec3 outward, float depth) {
    // From over the viewer's shoulder, so that no two faces in view are the same grey.
    vec3 back = -normalize(CENTRE);
    float facing = max(dot(outward, normalize(back + vec3(-0.6 * back.z, 0.8, 0.6 * back.x))), 0.0);
    if (!MODERN) return dimmed(now, albedo * (0.3 + 0.95 * facing), position);

    vec3 light = ambient_on(outward) * (0.75 + 0.25 * outward.y + 0.2 * facing);
    // Lanterns are looked up a little way out, so that the side that faces one is brighter.
    light += lantern_light(now, baked_under(position + 0.4 * outward)) * (0.6 + facing);
    if (SKY) light += 0.75 * sun_on(outward) * sun_at(position + 0.06 * outward);
    float openness = 0.15 + 1.4 * facing * facing;
    return dimmed(now, lit(now, albedo, light, position, outward, openness, 0.0, depth), position);
}
