// The clouds. They lie on a shallow dome, so that they crowd towards the horizon but stay about as
// wide as a pixel there.

uniform sampler2D clouds;

// The Milky Way lies at right angles to this.
const vec3 GALACTIC_POLE = vec3(0.74, 0.5, 0.45);

// Along a ray of any length: the cloud's thickness, which is negative where the sky is clear, and
// how fast that grows to the east and to the south. `weather` is how far the wind has carried the
// clouds' image, and the least level in it that is cloud.
vec3 cloud_along(vec3 ray, vec3 weather) {
    vec2 place = ray.xz * (0.16 / (ray.y + 0.26 * length(ray)));
    return textureLod(clouds, place + weather.xy, 0.0).rgb - vec3(weather.z, 0.5, 0.5);
}

float opacity_of(vec3 cloud) {
    return smoothstep(0.0, 0.27, cloud.x);  // A harder edge would show the image's steps.
}
