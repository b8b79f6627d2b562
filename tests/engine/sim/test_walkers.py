import pytest
from hypothesis import given

from tests.strategies import any_mazes, rough_maze, seeds
from win95maze.engine.maze.grid import EAST, NORTH, WEST, Maze
from win95maze.engine.maze.solve import reachable, shortest_route
from win95maze.engine.sim.walkers import Dice, make_walker


def walk(name, maze, seed):
    """The cells visited until the goal is reached or the walker gives up."""
    walker, facing, cells = make_walker(name, maze, maze.start, Dice(seed)), NORTH, [maze.start]
    while cells[-1] not in maze.goals and (facing := walker.choose(maze, cells[-1], facing)):
        assert maze.is_open(cells[-1], facing)
        cells.append(facing.step(cells[-1]))
        assert len(cells) <= 601 + 6 * len(maze.cells)
    return cells


@pytest.mark.parametrize("name", ["explore", "left", "right", "either", "shortest"])
@given(any_mazes(), seeds)
def test_a_walker_finishes_or_has_seen_all_that_it_can_reach(name, maze, seed):
    cells = walk(name, maze, seed)
    if shortest_route(maze, maze.start, maze.goals) is None:
        assert {maze.index_of(cell) for cell in cells} == set(reachable(maze, maze.start))
    else:
        assert cells[-1] in maze.goals


@given(any_mazes(), seeds)
def test_wander_turns_back_only_at_a_dead_end(maze, seed):
    cells = walk("wander", maze, seed)
    for before, here, after in zip(cells, cells[1:], cells[2:], strict=False):
        assert before != after or len(maze.ways(here)) == 1


@pytest.mark.parametrize("hand", ["left", "right"])
def test_a_hand_on_the_outer_wall_still_finds_a_goal_in_the_middle(hand):
    hall = rough_maze((7, 7), 0, walls=0)
    assert walk(hand, Maze(7, 7, hall.cells, (0, 0), ((3, 3),)), 0)[-1] == (3, 3)


@pytest.mark.parametrize(("hand", "way"), [("left", WEST), ("right", EAST)])
def test_each_hand_turns_its_own_way(hand, way):
    hall = rough_maze((3, 3), 0, walls=0)
    assert make_walker(hand, hall, (1, 1), Dice(0)).choose(hall, (1, 1), NORTH) == way


def test_dice_are_fair():
    dice = Dice(0)
    throws = [dice.pick(range(3)) for _ in range(3000)]
    assert all(900 < throws.count(side) < 1100 for side in range(3))
