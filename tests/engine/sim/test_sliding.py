import math
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from win95maze.engine.maze.blocks import from_blocks, to_blocks
from win95maze.engine.maze.generate import generate
from win95maze.engine.maze.grid import DIRECTIONS, Maze
from win95maze.engine.sim.sliding import cell_under, centre_of, slide

ROOM = from_blocks([[0] * 5] * 5)


def gap_to_walls(maze, x, y):
    """By brute force, to every wall as a line segment."""
    gaps = []
    for index in range(len(maze.cells)):
        cell = maze.cell_at(index)
        for way in set(DIRECTIONS) - set(maze.ways(cell)):
            (cx, cy), (dx, dy) = centre_of(cell), way.offset
            across = max(0, abs(x - cx - dx / 2) - abs(dy) / 2)
            down = max(0, abs(y - cy - dy / 2) - abs(dx) / 2)
            gaps.append(math.hypot(across, down))
    return min(gaps)


def test_it_slides_along_a_wall_without_losing_that_part_of_the_step():
    assert slide(ROOM, (1.0, 0.5), (2.0, -2.0), 0.25) == pytest.approx((3.0, 0.25))


def test_it_stops_in_a_corner():
    assert slide(ROOM, (2.5, 2.5), (100.0, 100.0), 0.25) == (4.75, 4.75)


def test_it_slips_round_the_end_of_a_wall():
    maze = from_blocks([[0, 0, 0], [0, 1, 0], [0, 0, 0]])
    x, y = slide(maze, (0.5, 0.9), (2.0, 0.0), 0.25)
    assert x > 2 and y <= 0.75 + 1e-9


steps = st.lists(st.tuples(st.floats(-30, 30), st.floats(-30, 30)), max_size=12)


@given(st.integers(0, 99), st.booleans(), st.floats(0.1, 0.45), steps)
def test_it_keeps_its_distance_from_every_wall(seed, blocks, radius, steps):
    maze = generate((3, 3), "kruskal", "far", Random(seed))
    maze = to_blocks(maze) if blocks else maze
    point = centre_of(maze.start)
    for step in steps:
        point = slide(maze, point, step, radius)
        assert gap_to_walls(maze, *point) >= radius - 1e-9


@given(st.floats(0, 0.999), st.floats(0, 0.999), steps)
def test_no_step_from_anywhere_leaves_a_sealed_cell(x, y, steps):
    for maze in (Maze(3, 3, bytes([15] * 9), (1, 1), ()), from_blocks([[0, 1, 0], [1, 0, 1]] * 2)):
        point = 1 + x, 1 + y
        for step in steps:
            point = slide(maze, point, step, 0.22)
            assert cell_under(point) == (1, 1)


def test_a_disc_exactly_on_a_post_is_pushed_into_its_own_cell():
    maze = from_blocks([[1, 0], [0, 0]])
    assert gap_to_walls(maze, *slide(maze, (1.0, 1.0), (-0.01, -0.01), 0.25)) >= 0.25 - 1e-9
