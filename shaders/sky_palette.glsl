// What `sky.vert` hands on to every pixel. A software renderer reads these several times as fast as
// it reads uniforms.
flat VARYING vec3 sky_horizon, sky_zenith, sky_glow, sky_cloud_shade, sky_milky_way;
flat VARYING vec3 sky_to_low_sky, sky_to_cloud_light;  // To add to the zenith, and to the shade.
flat VARYING float sky_glow_spread;  // How far the glow runs along the horizon.
flat VARYING vec3 sky_towards_glow, sky_weather;
