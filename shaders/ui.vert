// Dear ImGui's vertices: pixels from the top left.

uniform vec2 size;

in vec2 position;
in vec2 uv;
in vec4 colour;

out vec2 atlas_uv;
out vec4 tint;

void main() {
    atlas_uv = uv;
    tint = colour;
    gl_Position = vec4((position / size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
