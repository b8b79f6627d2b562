in vec2 on_star;
flat in vec3 light;

out vec4 colour;

void main() {
    float inside = max(1.0 - dot(on_star, on_star), 0.0);
    colour = vec4(light * inside * inside, 0.0);
}
