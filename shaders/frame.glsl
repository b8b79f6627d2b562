// What holds for a whole frame. Every position in the shaders is measured from the eye.
layout(std140) uniform Frame {
    mat4 projection;
    vec3 eye;  // From the north-west corner of the floor of its own cell.
    float wall_height;
    vec3 lamp;
    float torch;
    vec3 lamp_colour;
    float ambient;
    vec3 fog_colour;
    float glow;
    vec2 palette_turn;  // Cosine and sine.
    ivec2 eye_cell;
    float relief;
};
