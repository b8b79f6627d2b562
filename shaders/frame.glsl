// What holds for a whole frame, as `frame_block.py` packs it. Every position in the shaders is
// measured from the eye.
layout(std140) uniform Frame {
    vec3 camera_right;
    float wall_height;
    vec3 camera_up;
    float torch;
    vec3 camera_ahead;
    float brightness;
    vec3 eye;  // From the north-west corner of the floor of its own cell.
    float gloss;
    vec3 lamp;
    vec2 palette_turn;  // Cosine and sine.
    ivec2 eye_cell;

    mat4 projection;
    // For the wall, floor and ceiling: how often the image repeats in a cell, along u and v, and
    // then the pixels to a texel, square on at a distance of one.
    vec4 tiling[3];
    vec3 cycling;  // For the same three: 1 if its colours cycle.
    float pixel;   // How wide one is, at a distance of one.
    vec3 lamp_colour;  // Linear, as the fog's is.
    float ambient;
    vec3 fog_colour;
    float glow;
    vec3 coping_colour;
    float relief;
};

vec4 projected(vec3 position) {
    return projection * vec4(position * mat3(camera_right, camera_up, -camera_ahead), 1.0);
}
