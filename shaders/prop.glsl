// What quads and solids share. One array holds all that is said of each, as one call sets it.
uniform vec4 prop[4];

#define CENTRE prop[0].xyz
#define FLAGS int(prop[0].w)
#define IS_REFLECTION (MODERN && GLOSS > 0.0 && (FLAGS & 1) != 0)
// The gap between the walls that it is seen through: the rays on its left and right.
#define GAP prop[3]

// How far a point is inside each side of the gap. Outside it, one of the two is negative.
vec2 gap_margins(vec3 position) {
    vec2 across = vec2(position.z, -position.x);
    return vec2(dot(GAP.xy, across), -dot(GAP.zw, across));
}

// Where a point of the prop is drawn: where it is, or mirrored in the floor.
vec3 drawn_at(vec3 position) {
    return IS_REFLECTION ? vec3(position.x, -2.0 * eye.y - position.y, position.z) : position;
}
