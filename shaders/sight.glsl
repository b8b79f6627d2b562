// What the two stages of a sight share. SHAPE says how its rectangles move, as in `drawings.py`.
const int FALLING = 0, FLIERS = 1, FIREFLIES = 2, PERCHED = 3, EYES = 4, SPRAY = 5;
// These are in the sky, and are drawn before the walls.
const int SKEIN = 6, BALLOONS = 7, SKY_LANTERNS = 8, SHOOTING_STAR = 9, FIREWORKS = 10;
const int RAINBOW = 11, AURORA = 12;

uniform sampler2D image;       // A ripmap.
uniform sampler2D near_walls;  // See `WallDepths`.

const float WIDEST_SLOPE = 3.0;

// A position as how far it is to the right, above and ahead, however the camera is rolled.
vec3 levelled(vec3 position) {
    vec2 ahead = camera_ahead.xz;
    return vec3(dot(position.xz, vec2(-ahead.y, ahead.x)), position.y, dot(position.xz, ahead));
}

// How far a levelled position is clear of the walls, from 0 to 1. A ragged top hides it gently.
float clear_of_walls(vec3 place) {
    if (SHAPE >= SKEIN || sees_over_walls > 0.0) return 1.0;
    vec2 bearing = vec2(0.5 + 0.5 / WIDEST_SLOPE * place.x / place.z, 0.5);
    float beyond = place.z * textureLod(near_walls, bearing, 0.0).r;
    if (beyond < 1.0) return 1.0;
    float over = (eye.y + place.y / beyond) / (HEIGHT * wall_height);
    return SKY ? clamp(30.0 * (over - (RAGGED ? 0.93 : 1.0)), 0.0, 1.0) : 0.0;
}
