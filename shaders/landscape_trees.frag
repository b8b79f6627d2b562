uniform sampler2D atlas;

in vec2 uv;
in vec3 light;
flat in vec4 veil;
flat in float greying;

out vec4 colour;

void main() {
    vec4 texel = textureLod(atlas, uv, 0.0);
    colour = vec4(mix(texel.rgb, texel.ggg, greying) * light, 0.0) + veil * texel.a;
}
