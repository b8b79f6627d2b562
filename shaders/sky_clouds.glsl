// The clouds. They lie on a shallow dome, so that they crowd towards the horizon but stay wider
// than a pixel there.

uniform sampler2D clouds;
uniform vec4 drift;   // How far the wind has carried the broad shapes, and the fine detail.
uniform float cover;  // Added to the clouds' thickness.

// For a unit direction: the cloud's thickness, which is negative where the sky is clear, and how
// fast that grows to the east and to the south.
vec3 cloud_at(vec3 direction) {
    vec2 place = direction.xz / (direction.y + 0.24);
    vec3 broad = textureLod(clouds, 0.115 * place + drift.xy, 0.0).rgb - 0.5;
    vec3 fine = textureLod(clouds, 0.47 * place + drift.zw, 0.0).rgb - 0.5;
    // The detail fades out where it would shimmer.
    float detail = min(direction.y * pixels_a_unit * 0.002, 0.3);
    return broad + fine * detail + vec3(cover, 0.0, 0.0);
}

float opacity_of(vec3 cloud) {
    float clear = clamp(1.0 - 7.0 * cloud.x, 0.0, 1.0);
    return 1.0 - clear * clear * (3.0 - 2.0 * clear);
}

// The Milky Way lies at right angles to this.
const vec3 GALACTIC_POLE = vec3(0.74, 0.5, 0.45);
