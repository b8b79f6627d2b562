"""Making mazes. Those made here are perfect: exactly one route joins any two cells."""

from array import array
from random import Random

from msgspec.structs import replace

from win95maze.engine.maze.grid import EAST, NORTH, SOLID, SOUTH, WEST, Maze
from win95maze.engine.maze.solve import farthest


def backtracker(width: int, height: int, random: Random) -> bytes:
    """Carve a maze depth first, which gives long, winding corridors. Returns its wall bits."""
    # A rim of cells that look carved saves a bounds check at every step.
    pitch = width + 1
    cells = bytearray(bytes(pitch) + (bytes([SOLID]) * width + b"\0") * height + bytes(pitch))
    sides = ((NORTH, SOUTH, -pitch), (EAST, WEST, 1), (SOUTH, NORTH, pitch), (WEST, EAST, -1))
    moves = [(int(wall), int(opposite), stride) for wall, opposite, stride in sides]
    stack = [pitch * (1 + random.randrange(height)) + random.randrange(width)]
    while stack:
        here = stack.pop()
        while fresh := [move for move in moves if cells[here + move[2]] == SOLID]:
            wall, opposite, stride = fresh[int(random.random() * len(fresh))]
            if len(fresh) > 1:
                stack.append(here)
            cells[here] ^= wall
            here += stride
            cells[here] ^= opposite
    return b"".join(cells[row : row + width] for row in range(pitch, pitch * (height + 1), pitch))


def kruskal(width: int, height: int, random: Random) -> bytes:
    """Knock down random walls between unjoined regions: many short dead ends."""
    cells = bytearray([SOLID]) * (width * height)
    parent = array("i", range(len(cells)))

    def region(index: int) -> int:
        while (above := parent[index]) != index:
            parent[index] = parent[above]
            index = above
        return index

    # Wall 2i is east of cell i, and wall 2i + 1 is south of it.
    walls = array("i", (2 * i for i in range(len(cells)) if (i + 1) % width))
    walls.extend(range(1, 2 * (len(cells) - width), 2))
    random.shuffle(walls)
    sides = ((int(EAST), int(WEST), 1), (int(SOUTH), int(NORTH), width))
    for number in walls:
        here = number >> 1
        wall, opposite, stride = sides[number & 1]
        ours, theirs = region(here), region(here + stride)
        if ours != theirs:
            parent[max(ours, theirs)] = min(ours, theirs)
            cells[here] ^= wall
            cells[here + stride] ^= opposite
    return bytes(cells)


GENERATORS = {"backtracker": backtracker, "kruskal": kruskal}


def generate(size: tuple[int, int], generator: str, ends: str, random: Random) -> Maze:
    """Make a maze. `ends` is `far` for the exit farthest away, or `sides`: west to east."""
    width, height = size
    if generator == "rooms":
        from win95maze.engine.maze.rooms import maze_with_rooms

        return maze_with_rooms(width, height, ends, random)
    cells = GENERATORS[generator](width, height, random)
    if ends == "sides":
        start, goal = (0, random.randrange(height)), (width - 1, random.randrange(height))
        return Maze(width, height, cells, start, (goal,))
    maze = Maze(width, height, cells, (random.randrange(width), random.randrange(height)), ())
    return replace(maze, goals=(farthest(maze, maze.start),))
