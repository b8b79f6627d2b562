#include "sky_shape.glsl"

uniform vec3 horizon, low_sky, zenith, glow, cloud_light, cloud_shade, towards_glow, weather;
uniform float glow_spread, starlight;

out vec2 ground;
#include "sky_palette.glsl"

void main() {
    ground = place_sky();
    sky_horizon = horizon * brightness;
    sky_to_low_sky = (low_sky - zenith) * brightness;
    sky_zenith = zenith * brightness;
    sky_glow = glow * brightness;
    sky_to_cloud_light = (cloud_light - cloud_shade) * brightness;
    sky_cloud_shade = cloud_shade * brightness;
    sky_milky_way = vec3(0.12, 0.13, 0.19) * starlight * brightness;
    sky_towards_glow = towards_glow;
    sky_glow_spread = glow_spread;
    sky_weather = weather;
}
