// The sky, from a picture of it that was drawn at half the size.

uniform sampler2D small_sky;

in vec2 on_screen;  // From 0 to 1, times the depth.

out vec4 colour;

void main() {
    colour = texture(small_sky, on_screen * gl_FragCoord.w);
}
