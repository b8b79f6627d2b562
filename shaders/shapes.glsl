// What `surface.vert` can make of two points on the ground. SHAPE says which, as in `surfaces.py`.
const int WALL = 0;       // An upright rectangle between them.
const int FLOOR = 1;      // A level triangle, from the eye out to them.
const int CEILING = 2;    // The same, overhead.
const int GROUND = 3;     // A level rectangle, with them as opposite corners.
const int BLOCK_TOP = 4;  // The same, as high as the walls.
const int WALL_TOP = 5;   // A BLOCK_TOP of a wall. A thin wall's is of one colour.
const int SLICE = 6;      // A WALL, a FLOOR and a CEILING at once.
const int FRINGE = 7;     // The top of a ragged WALL, with holes in it.
const int CORNER = 8;     // A ragged strip at one point. The other is its wall's normal.

bool is_upright(int shape) {
    return shape == WALL || shape >= FRINGE;
}

// Whose image a shape has: the WALL's, the FLOOR's or the CEILING's.
int surface_of(int shape) {
    return shape == GROUND ? FLOOR : shape > GROUND ? WALL : shape;
}

// A surface's own, of three constants. No shader may index an array by a value that is known only
// as it runs: with an array of bool, that crashes Mesa's r600 and zink drivers.
#define OF(values, surface) (surface == WALL ? values[WALL] : surface == FLOOR ? values[FLOOR] : values[CEILING])
