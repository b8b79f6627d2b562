from random import Random

import pytest
from hypothesis import given

from tests.strategies import any_mazes, perfect_mazes
from win95maze.engine.maze.generate import GENERATORS, generate
from win95maze.engine.maze.grid import DIRECTIONS
from win95maze.engine.maze.solve import reachable, shortest_route


def cells_of(maze):
    return [maze.cell_at(index) for index in range(len(maze.cells))]


def distances(maze):
    found, queue = {maze.start: 0}, [maze.start]
    for cell in queue:
        for beyond in (way.step(cell) for way in maze.ways(cell)):
            if beyond not in found:
                found[beyond] = found[cell] + 1
                queue.append(beyond)
    return found


@given(perfect_mazes())
def test_mazes_are_perfect(maze):
    passages = sum(len(maze.ways(cell)) for cell in cells_of(maze)) // 2
    assert len(distances(maze)) == len(maze.cells)
    assert passages == len(maze.cells) - 1


@given(perfect_mazes())
def test_walls_agree_from_both_sides_and_close_the_border(maze):
    for cell in cells_of(maze):
        for way in DIRECTIONS:
            beyond = way.step(cell)
            assert maze.is_open(cell, way) == (
                maze.contains(beyond) and maze.is_open(beyond, way.back)
            )


@pytest.mark.parametrize("generator", GENERATORS)
def test_a_long_maze_meets_no_recursion_limit(generator):
    maze = generate((2048, 12), generator, "far", Random(1))
    assert len(reachable(maze, maze.start)) == 2048 * 12


def test_the_exit_is_far_away_or_in_the_east():
    far = generate((12, 12), "backtracker", "far", Random(1))
    assert distances(far)[far.goals[0]] == max(distances(far).values())
    sides = generate((12, 12), "kruskal", "sides", Random(1))
    assert (sides.start[0], sides.goals[0][0]) == (0, 11)


@given(any_mazes())
def test_the_shortest_route_is_shortest_and_arrives(maze):
    route = shortest_route(maze, maze.start, maze.goals)
    assert (None if route is None else len(route)) == distances(maze).get(maze.goals[0])
    cell = maze.start
    for way in route or ():
        assert maze.is_open(cell, way)
        cell = way.step(cell)
    assert route is None or cell in maze.goals
