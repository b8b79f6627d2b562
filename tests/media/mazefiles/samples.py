"""One small maze drawn in each text format, and strategies for any maze."""

from pathlib import Path
from random import Random

import numpy as np
from hypothesis import strategies as st

from win95maze.engine.maze.blocks import cells_in, from_blocks, from_walls
from win95maze.engine.maze.generate import generate
from win95maze.media.mazefiles import read_maze
from win95maze.media.mazefiles.convert import fit, write
from win95maze.media.mazefiles.ends import MARKED
from win95maze.media.mazefiles.found import Found

SAMPLES = Path(__file__).with_name("files")

WALLS = [[13, 5, 1, 3], [9, 3, 14, 10], [14, 12, 5, 6]]

POSTS = """\
+---+---+---+---+
| S             |
+---+---+   +   +
|       |   |   |
+   +   +---+   +
| G |           |
+---+---+---+---+
"""

UNDERSCORE = """\
 _______
|___    |
|   |_| |
|_|_____|
"""

BLOCKS = """\
#########
#S      #
##### # #
#   # # #
# # ### #
#E#     #
#########
"""

DOUBLE = "".join(mark if mark == "\n" else mark * 2 for mark in BLOCKS)
MICROMOUSE = POSTS.replace("+", "o")
TEXTS = {
    "posts": POSTS,
    "micromouse": MICROMOUSE,
    "underscore": UNDERSCORE,
    "blocks": BLOCKS,
    "double": DOUBLE,
}


def read(text, format=None):
    return read_maze(text.encode() if isinstance(text, str) else text, format)


def walls(found):
    return [list(row) for row in found.maze.rows()]


def ends(found):
    return found.maze.start, *found.maze.goals


def marked(maze):
    return Found(maze, "posts", MARKED, MARKED)


def written(maze, format, solved=False):
    return write(fit(marked(maze), format), solved)


def perfect(width, height, seed=0):
    return generate((width, height), "kruskal", "far", Random(seed))


@st.composite
def mazes(draw):
    """Thin walls or blocks at any density, with ends anywhere: rooms, pockets and all."""
    width, height = draw(st.integers(2, 9)), draw(st.integers(1, 9))
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    density = draw(st.sampled_from([0.3, 0.5, 0.0, 0.1, 0.8, 1.0]))
    everywhere = cells_in(np.ones((height, width), bool))
    start, *goals = draw(st.lists(st.sampled_from(everywhere), min_size=2, max_size=5, unique=True))
    if draw(st.booleans()):
        across = random.random((height + 1, width)) < density
        down = random.random((height, width + 1)) < density
        return from_walls(across, down, start, sorted(goals))
    solid = random.random((height, width)) < density
    for x, y in (start, *goals):
        solid[y, x] = False
    return from_blocks(solid, start, sorted(goals))
