// The sky's gradient, the glow round the sun or moon, the Milky Way, and the clouds over them.

#include "frame.glsl"
#include "light.glsl"
#include "sky_clouds.glsl"

uniform vec3 low_sky, zenith, glow, cloud_light, cloud_shade;
uniform vec3 towards_glow;
uniform float glow_spread;  // How far the glow runs along the horizon.
uniform float starlight;

in vec3 position;

out vec4 colour;

void main() {
    vec3 direction = position * inversesqrt(dot(position, position));
    float low = 1.0 - direction.y;
    low *= low;
    float lowest = low * low;
    lowest *= lowest;
    vec3 sky = mix(mix(zenith, low_sky, low), fog_colour, lowest);

    float away = 1.0 - dot(direction, towards_glow);
    float glare = 1.0 / (1.0 + away * (22.0 - glow_spread * low));
    float off_band = dot(direction, GALACTIC_POLE);
    float band = max(1.0 - 14.0 * off_band * off_band, 0.0);
    sky += glow * glare + band * band * starlight * direction.y * vec3(0.1, 0.1, 0.14);

    // A cloud is bright on the sun's side. Its near side is a wall that we see above its dark base.
    vec3 cloud = cloud_at(direction);
    float light = dot(cloud.yz, 1.2 * direction.xz - 1.1 * towards_glow.xz) + 0.98;
    light -= cloud.x * (2.0 + 0.22 * glow_spread * glare);  // Against the sun only its rim is lit.
    light = clamp(light, 0.0, 1.0);
    vec3 paint = mix(cloud_shade, cloud_light + glow * glare, light);
    sky = mix(sky, paint, opacity_of(cloud) * (1.0 - lowest));

    // Less than one level of dither keeps the gradients from showing bands.
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) - 0.5;
    colour = vec4(min(sky, 1.0) * brightness + dither * (0.99 / 255.0), 1.0);
}
