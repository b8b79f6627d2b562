in float depth;
flat in vec2 density;  // Of the haze, as in `clearness_at`.
flat in vec4 paint, air;

out vec4 colour;

void main() {
    colour = mix(air, paint, 1.0 / (1.0 + depth * (density.x + depth * density.y)));
}
