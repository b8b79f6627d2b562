from hypothesis import given

from tests.media.mazefiles.samples import POSTS, mazes, perfect, read
from win95maze.engine.maze.solve import reachable
from win95maze.engine.maze.statistics import dead_ends, loops, regions


@given(mazes())
def test_regions_agree_with_a_flood(maze):
    firsts = [min(reachable(maze, maze.cell_at(index))) for index in range(len(maze.cells))]
    assert regions(maze).tolist() == firsts


def test_a_perfect_maze_has_no_loop():
    assert loops(perfect(40, 30)) == 0
    assert (dead_ends(read(POSTS).maze), loops(read(POSTS).maze)) == (3, 0)


def test_a_missing_wall_makes_a_loop():
    maze = read(POSTS.replace("+   +---+   +", "+   +   +   +")).maze
    assert (dead_ends(maze), loops(maze)) == (2, 1)


def test_a_room_is_no_loop_until_a_pillar_stands_in_it():
    hall = "#######\n#S    #\n#  ?  #\n#    E#\n#######"
    assert [loops(read(hall.replace("?", block)).maze) for block in " #"] == [0, 1]
