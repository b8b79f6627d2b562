// What holds for a whole frame, as `frame_block.py` packs it. Every position in the shaders is
// measured from the eye. What holds for a whole theme is in constants: see `Materials`.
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
    float pixels_a_unit;  // At a distance of one.
    vec2 hue_shift;       // Cosine and sine.
    ivec2 eye_cell;
    mat4 projection;
};

vec4 projected(vec3 position) {
    return projection * vec4(position * mat3(camera_right, camera_up, -camera_ahead), 1.0);
}
