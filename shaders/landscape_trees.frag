uniform sampler2D atlas;

in vec2 uv;
in vec3 light;
flat in vec4 veil;
flat in float greying;

out vec4 colour;

void main() {
    vec4 texel = textureLod(atlas, uv, 0.0);
    texel.rb = mix(texel.rb, texel.gg, greying);
    colour = vec4(texel.rgb * light, 0.0) + veil * texel.a;
}
