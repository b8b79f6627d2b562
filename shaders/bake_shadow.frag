in float height;

out vec4 highest;

void main() {
    highest = vec4(height);
}
