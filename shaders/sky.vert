#include "sky_shape.glsl"

uniform vec3 horizon, low_sky, zenith, glow, cloud_light, cloud_shade, towards_glow, weather;
uniform float glow_spread, starlight;

out vec2 ground;
out Palette {
#include "sky_palette.glsl"
} sky;

void main() {
    ground = place_sky();
    sky.horizon = horizon * brightness;
    sky.to_low_sky = (low_sky - zenith) * brightness;
    sky.zenith = zenith * brightness;
    sky.glow = glow * brightness;
    sky.to_cloud_light = (cloud_light - cloud_shade) * brightness;
    sky.cloud_shade = cloud_shade * brightness;
    sky.milky_way = vec3(0.12, 0.13, 0.19) * starlight * brightness;
    sky.towards_glow = towards_glow;
    sky.glow_spread = glow_spread;
    sky.weather = weather;
}
