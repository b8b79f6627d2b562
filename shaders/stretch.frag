uniform sampler2D image;

in vec2 uv;

out vec4 colour;

void main() {
    ivec2 nearest = ivec2(uv * vec2(textureSize(image, 0)));
    colour = vec4(BLENDS ? texture(image, uv).rgb : texelFetch(image, nearest, 0).rgb, 1.0);
}
