in vec3 under;     // How far under the top of each range this is, in pixels. The farthest is first.
in vec3 valley;    // The same, as a share of the way down to where only haze is left.
in float bearing;  // In turns.
in float foot;     // It falls to 0 where the ring melts into the ground.
flat in float crown_pixels;
flat in vec3 air, far_paint, near_paint, wood_paint, foot_paint;

out vec4 colour;

void main() {
    // Rows of arches of three widths make the crowns of the woods.
    vec3 across = fract(bearing * vec3(263.0, 619.0, 1013.0));
    float crowns = crown_pixels * dot(across * (1.0 - across), vec3(1.4, 1.4, 1.2));
    vec3 cover = clamp(under + vec3(0.5, 0.5, crowns), 0.0, 1.0), haze = clamp(valley, 0.0, 1.0);
    vec4 hills = cover.x * vec4(mix(far_paint, air, haze.x), 1.0);
    hills = mix(hills, vec4(mix(near_paint, far_paint, haze.y), 1.0), cover.y);
    hills = mix(hills, vec4(mix(wood_paint, foot_paint, haze.z), 1.0), cover.z);
    colour = hills * min(foot, 1.0);
}
