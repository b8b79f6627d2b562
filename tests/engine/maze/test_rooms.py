import itertools
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.strategies import seeds
from win95maze.engine.maze.blocks import from_walls, walls_of
from win95maze.engine.maze.generate import generate
from win95maze.engine.maze.grid import DIRECTIONS, NORTH
from win95maze.engine.maze.solve import reachable
from win95maze.engine.sim.walkers import Dice, make_walker

sizes = st.tuples(st.integers(2, 24), st.integers(2, 24))
mazes = st.builds(
    generate, sizes, st.just("rooms"), st.sampled_from(["far", "sides"]), st.builds(Random, seeds)
)


def cells_of(room, margin=0):
    xs = range(room.x - margin, room.x + room.width + margin)
    return set(itertools.product(xs, range(room.y - margin, room.y + room.height + margin)))


@given(mazes)
def test_the_walls_join_up_and_every_cell_can_be_reached(maze):
    assert from_walls(*walls_of(maze)).cells == maze.cells
    assert len(reachable(maze, maze.start)) == len(maze.cells)
    assert maze.start not in maze.goals


@given(mazes)
def test_rooms_are_open_and_apart_with_two_ways_in_and_neither_end(maze):
    middles = [room.middle[1] for room in maze.rooms]
    assert middles == sorted(middles)
    for room, other in itertools.combinations(maze.rooms, 2):
        assert not cells_of(room, margin=1) & cells_of(other)
    for room in maze.rooms:
        cells = cells_of(room)
        sides = [(way.step(c) in cells, maze.is_open(c, way)) for c in cells for way in DIRECTIONS]
        assert (True, False) not in sides
        assert sides.count((False, True)) >= 2
        assert not cells & {maze.start, *maze.goals}


@pytest.mark.parametrize(
    ("size", "counts", "sides"),
    [((12, 12), {2, 3}, {4}), ((7, 7), {1}, {4}), ((3, 3), {1}, {2}), ((2, 30), {0}, set())],
)
def test_the_rooms_suit_the_size_of_the_maze(size, counts, sides):
    made = [generate(size, "rooms", "far", Random(seed)) for seed in range(20)]
    assert {len(maze.rooms) for maze in made} == counts
    assert {side for m in made for room in m.rooms for side in (room.width, room.height)} == sides


@given(mazes)
def test_a_stroll_reaches_the_goal_with_no_about_turn(maze):
    walker, cells, way = make_walker("stroll", maze, maze.start, Dice(0)), [maze.start], NORTH
    while way := walker.choose(maze, cells[-1], way):
        assert maze.is_open(cells[-1], way)
        cells.append(way.step(cells[-1]))
        assert cells[-3:-2] != cells[-1:]
        assert len(cells) < 4 * len(maze.cells)
    assert cells.index(maze.goals[0]) == len(cells) - 1
