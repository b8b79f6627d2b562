// What `sky.vert` hands on to every pixel. A software renderer reads these several times as fast as
// it reads uniforms.
flat vec3 horizon, low_sky, zenith, glow, cloud_light, cloud_shade, milky_way;
flat vec3 towards_glow;
flat float glow_spread;  // How far the glow runs along the horizon.
flat vec3 weather;
