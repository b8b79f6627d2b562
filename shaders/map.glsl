// What the map's two stages share. SHAPE says which part is being drawn, as in `minimap.py`.
const int DISC = 0, WALLS = 1, MARKS = 2;

uniform vec4 map[3];

#define SCREEN map[0].xy
#define MIDDLE map[0].zw
#define CAMERA map[1].xy
#define HEADING map[1].z
#define PIXELS_A_CELL map[2].x
#define REACH map[2].y
#define OPACITY map[2].z
#define BRIGHTNESS map[2].w
