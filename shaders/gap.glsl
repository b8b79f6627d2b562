// The gap between the walls that a prop is seen through: the rays on its left and right.
uniform vec4 gap;

bool outside_gap(vec3 position) {
    vec2 across = vec2(position.z, -position.x);
    return dot(gap.xy, across) < 0.0 || dot(gap.zw, across) > 0.0;
}
