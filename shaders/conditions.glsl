// The Conditions, handed from one stage to the next a member at a time: GLSL 1.40 can't hand on a
// struct. The vertex stage calls `hand_on_conditions`, and the fragment stage reads `now`.

flat VARYING vec3 now_fog_colour, now_eye;
flat VARYING vec2 now_flames;
flat VARYING float now_haze, now_greying, now_brightness, now_gloss, now_pixels_a_unit;
flat VARYING float now_baked_share, now_map_is_ready, now_wall_height, now_least_alpha;

#ifdef VERTEX_STAGE
void hand_on_conditions() {
    Conditions now = conditions();
    now_fog_colour = now.fog_colour;
    now_haze = now.haze;
    now_flames = now.flames;
    now_greying = now.greying;
    now_brightness = now.brightness;
    now_eye = now.eye;
    now_gloss = now.gloss;
    now_pixels_a_unit = now.pixels_a_unit;
    now_baked_share = now.baked_share;
    now_map_is_ready = now.map_is_ready;
    now_wall_height = now.wall_height;
    now_least_alpha = now.least_alpha;
}
#else
Conditions handed_on() {
    return Conditions(
        now_fog_colour, now_haze, now_flames, now_greying, now_brightness, now_eye, now_gloss,
        now_pixels_a_unit, now_baked_share, now_map_is_ready, now_wall_height, now_least_alpha
    );
}
#define now handed_on()
#endif
