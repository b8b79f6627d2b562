// The sky's gradient, the glow round the sun or moon, the Milky Way, and the clouds over them.

#include "sky_clouds.glsl"

in vec2 ground;  // Under this point of the sky, which is one unit above the eye.
#include "sky_palette.glsl"

out vec4 colour;

void main() {
    vec3 ray = vec3(ground.x, 1.0, ground.y), direction = ray * (1.0 / length(ray));
    vec3 cloud = cloud_along(ray, sky_weather);
    float low = 1.0 - direction.y;
    low *= low;
    float lowest = low * low;
    lowest *= lowest;
    float off_band = dot(direction, GALACTIC_POLE);
    float band = DAYTIME ? 0.0 : max(1.0 - 14.0 * off_band * off_band, 0.0);
    vec3 clear = sky_zenith + low * sky_to_low_sky + band * band * (1.0 - low) * sky_milky_way;

    float away = 1.0 - dot(direction, sky_towards_glow), spread = sky_glow_spread * low;
    float glare = 1.0 / (1.0 + away * (22.0 - spread));

    // A cloud is bright on the sun's side, and on its near side, which we see above its dark base.
    // Against a low sun, only its rim is bright.
    float facing = dot(cloud.yz, 1.5 * direction.xz - 0.85 * sky_towards_glow.xz);
    float light = clamp(1.02 + facing - cloud.x * (1.45 + 0.2 * spread * glare), 0.0, 1.0);
    float opacity = opacity_of(cloud) * (1.0 - lowest);

    // Less than one level of dither keeps the gradients from showing bands.
    float dither = (fract(dot(direction.xy, vec2(5431.0, 4099.0))) - 0.5) * (0.99 / 255.0);
    vec3 behind = mix(clear, sky_horizon, lowest) + dither;
    glare *= 1.0 - opacity * (1.0 - 0.7 * light);
    vec3 paint = mix(behind, sky_cloud_shade + light * sky_to_cloud_light, opacity);
    colour = vec4(paint + sky_glow * glare, 1.0);
}
