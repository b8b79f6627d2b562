uniform float reach, opacity;

in vec2 from_camera, pixels_inside;
flat in vec4 ink;

out vec4 colour;

void main() {
    float coverage = min(min(pixels_inside.x, pixels_inside.y), 1.0);
    float towards_rim = smoothstep(reach - 1.0, reach, length(from_camera));
    colour = ink * coverage * (1.0 - towards_rim) * opacity;
}
