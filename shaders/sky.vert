// The sky above one span of wall: a level triangle from the eye out to the wall's top.

#include "frame.glsl"

uniform float level;  // Above the eye.
uniform vec3 horizon, low_sky, zenith, glow, cloud_light, cloud_shade, towards_glow, weather;
uniform float glow_spread, starlight;

in vec4 ends;

out vec3 position;
out Palette {
#include "sky_palette.glsl"
} sky;

void main() {
    vec2 ground = gl_VertexID == 0 ? ends.xy : gl_VertexID == 1 ? ends.zw : vec2(0.0);
    position = vec3(ground.x, level, ground.y);
    gl_Position = projected(position);
    gl_Position.z = gl_Position.w - 0.002;

    sky.horizon = horizon * brightness;
    sky.low_sky = low_sky * brightness;
    sky.zenith = zenith * brightness;
    sky.glow = glow * brightness;
    sky.cloud_light = cloud_light * brightness;
    sky.cloud_shade = cloud_shade * brightness;
    sky.milky_way = vec3(0.12, 0.13, 0.19) * starlight * brightness;
    sky.towards_glow = towards_glow;
    sky.glow_spread = glow_spread;
    sky.weather = weather;
}
