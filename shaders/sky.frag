// The sky's gradient, the glow round the sun or moon, the Milky Way, and the clouds over them.

#include "sky_clouds.glsl"

in vec3 position;
in Palette {
#include "sky_palette.glsl"
} sky;

out vec4 colour;

void main() {
    vec3 direction = position * inversesqrt(dot(position, position));
    float low = 1.0 - direction.y;
    low *= low;
    float lowest = low * low;
    lowest *= lowest;
    float off_band = dot(direction, GALACTIC_POLE);
    float band = max(1.0 - 14.0 * off_band * off_band, 0.0);
    vec3 clear = mix(sky.zenith + band * band * sky.milky_way, sky.low_sky, low);

    float away = 1.0 - dot(direction, sky.towards_glow), spread = sky.glow_spread * low;
    float glare = 1.0 / (1.0 + away * (22.0 - spread));

    // A cloud is bright on the sun's side, and on its near side, which we see above its dark base.
    // Against a low sun, only its rim is bright.
    vec3 cloud = cloud_at(direction, sky.weather);
    float facing = dot(cloud.yz, 1.5 * direction.xz - 0.85 * sky.towards_glow.xz);
    float light = clamp(1.02 + facing - cloud.x * (1.45 + 0.2 * spread * glare), 0.0, 1.0);
    float opacity = opacity_of(cloud);
    vec3 paint = mix(clear, mix(sky.cloud_shade, sky.cloud_light, light), opacity);
    glare *= 1.0 - opacity * (1.0 - 0.7 * light) * (1.0 - lowest);

    // Less than one level of dither keeps the gradients from showing bands.
    float dither = (fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) - 0.5) * (0.99 / 255.0);
    colour = vec4(mix(paint, sky.horizon, lowest) + sky.glow * glare + dither, 1.0);
}
