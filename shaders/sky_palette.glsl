// What `sky.vert` hands on to every pixel. A software renderer reads these several times as fast as
// it reads uniforms.
flat vec3 horizon, zenith, glow, cloud_shade, milky_way, towards_glow;
flat vec3 to_low_sky, to_cloud_light;  // What to add to the zenith, and to a cloud's shade.
flat float glow_spread;  // How far the glow runs along the horizon.
flat vec3 weather;
