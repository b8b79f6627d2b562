// The sun or the moon, with its halo, behind the clouds.

#include "frame.glsl"
#include "sky_clouds.glsl"

uniform vec3 weather;
uniform vec4 sun_colour, moon_colour;  // With how much of each shows through the haze.

in vec3 position;
in vec2 on_disc;
flat in float is_moon;

out vec4 colour;

// A waxing moon, with dark seas and pale craters that are cut from the clouds' image.
vec4 moon_face() {
    vec3 ground = textureLod(clouds, 0.06 * on_disc + vec2(0.31, 0.62), 0.0).rgb;
    float seas = smoothstep(0.42, 0.62, ground.r);
    vec3 normal = vec3(on_disc, sqrt(max(1.0 - dot(on_disc, on_disc), 0.0)));
    float facing = dot(normal, vec3(0.5, 0.2, 0.84)) + 0.3 * (ground.g - 0.5);
    float day = smoothstep(-0.05, 0.35, facing);
    return day * vec4(1.0 - seas * vec3(0.27, 0.24, 0.18) + 0.16 * (ground.b - 0.5), 1.0);
}

void main() {
    vec3 direction = normalize(position);
    float radii = length(on_disc), edge = mix(0.2, fwidth(radii), is_moon);
    vec4 tint = mix(sun_colour, moon_colour, is_moon);
    vec4 face = mix(vec4(1.6, 1.6, 1.6, 0.0), DAYTIME ? vec4(0.0) : moon_face(), is_moon);
    face *= smoothstep(-edge, edge, 0.95 - radii);
    float halo = max(1.0 - radii / 3.2, 0.0);
    halo *= halo * halo * mix(0.9, 0.45, is_moon) * (1.0 - face.a);

    vec3 cloud = cloud_along(vec3(direction.x, max(direction.y, 0.0), direction.z), weather);
    float shown = tint.a * (1.0 - smoothstep(0.0, 0.36, cloud.x)) * step(0.0, direction.y);
    colour = shown * vec4(min(tint.rgb * (face.rgb + halo), 1.0) * brightness, face.a);
}
