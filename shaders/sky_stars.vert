// A small triangle for each star. It is a few pixels wide at any size of screen, and the star fades
// out smoothly inside it, so that it stays equally bright as it crosses from pixel to pixel.

#include "frame.glsl"
#include "sky_clouds.glsl"

uniform vec3 weather;
uniform float starlight, phase;

out vec2 on_star;  // In radii.
flat out vec3 light;

vec4 random(uint seed) {
    uvec4 bits = (4u * seed + uvec4(1u, 2u, 3u, 4u)) * 2654435769u;
    bits = (bits ^ bits >> 15) * 2246822519u;
    bits = (bits ^ bits >> 13) * 3266489917u;
    return vec4(bits >> 8) / 16777216.0;
}

void main() {
    int star = gl_VertexID / 3, corner = gl_VertexID % 3;
    vec4 luck = random(uint(star));
    float bearing = 6.2832 * luck.x, up = 0.75 * luck.y;
    vec3 direction = vec3(cos(bearing), up, sin(bearing));
    direction.xz *= sqrt(1.0 - up * up);
    float size = pow(luck.z, 9.0);
    if (star % 2 == 0) {  // These are the faint crowd of the Milky Way.
        float off_band = dot(direction, GALACTIC_POLE);
        direction = normalize(direction - GALACTIC_POLE * off_band * (1.0 - 0.3 * luck.w));
        direction *= sign(direction.y);
        size *= 0.15;
    }

    float pixels = pixels_a_unit * (0.0021 + 0.002 * size), radius = max(pixels, 1.6);
    float twinkle = 1.0 + 0.12 * sin(6.2832 * (phase * float(3 + star % 5) + luck.w));
    float level = (0.2 + 0.42 * luck.z + 0.9 * size) * twinkle * pixels / radius;
    level *= starlight * min(5.0 * direction.y, 1.0);
    level *= 1.0 - opacity_of(cloud_along(direction, weather));
    light = level * brightness * mix(vec3(0.72, 0.84, 1.0), vec3(1.0, 0.9, 0.78), luck.w * luck.w);

    on_star = corner == 0 ? vec2(0.0, 2.0) : vec2(corner == 1 ? -1.74 : 1.74, -1.0);
    vec3 offset = (camera_right * on_star.x + camera_up * on_star.y) * radius / pixels_a_unit;
    gl_Position = projected(100.0 * (direction + offset * dot(direction, camera_ahead)));
}
