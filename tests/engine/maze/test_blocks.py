from hypothesis import given

from tests.media.mazefiles.samples import mazes, perfect
from win95maze.engine.maze.blocks import from_blocks, is_made_of_blocks, to_blocks, to_thin_walls
from win95maze.engine.maze.solve import shortest_route


def test_open_cells_have_a_wall_towards_each_block_and_the_border():
    maze = from_blocks([[False, False], [True, False]], (0, 0), [(1, 1)])
    assert list(maze.cells) == [13, 3, 15, 14]
    assert is_made_of_blocks(maze)
    assert not is_made_of_blocks(perfect(3, 3))
    assert to_thin_walls(maze) is None


@given(mazes())
def test_thickening_doubles_the_route_and_can_be_undone(maze):
    thick = to_blocks(maze)
    assert (thick.width, thick.height) == (2 * maze.width + 1, 2 * maze.height + 1)
    before, after = (shortest_route(each, each.start, each.goals) for each in (maze, thick))
    assert after is None if before is None else len(after) == 2 * len(before)
    assert to_thin_walls(thick) == maze
