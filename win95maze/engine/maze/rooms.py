"""Mazes with rooms: open courts among the corridors, each with two or three doors."""

from collections.abc import Iterator, Sequence
from itertools import compress, pairwise, product
from random import Random

from msgspec.structs import replace

from win95maze.engine.maze.grid import (
    DIRECTIONS,
    EAST,
    NORTH,
    SOLID,
    SOUTH,
    WEST,
    Cell,
    Direction,
    Maze,
    Room,
)
from win95maze.engine.maze.solve import reachable

_SIDES = {4: 7, 2: 3}
"""Each side that a room may have, and the narrowest maze that it suits."""
_SHARE_OF_PLOTS = 0.5, 0.75
_STRAIGHT_ON = 0.5
"""How often a corridor keeps its direction without drawing lots, which makes for long views."""
_SQUARE = 16


def maze_with_rooms(width: int, height: int, ends: str, random: Random) -> Maze:
    """Make a maze whose start and goal are in its corridors. `ends` is as for `generate`."""
    rooms = _place_rooms(width, height, random)
    outside = outside_rooms(width, height, rooms)
    cells = _carve_corridors(width, height, outside, random)
    for room in rooms:
        _open_room(cells, width, height, room, random)
    maze = Maze(width, height, bytes(cells), (0, 0), (), rooms)

    def in_column(x: int) -> Cell:
        return x, random.choice([*compress(range(height), outside[x::width])])

    def farthest_from(cell: Cell) -> Cell:
        return maze.cell_at(next(i for i in reversed(reachable(maze, cell)) if outside[i]))

    if ends == "sides":
        start, goal = in_column(0), in_column(width - 1)
    else:  # The doors make short cuts, so the start too is as far out as can be.
        start = farthest_from(in_column(random.randrange(width)))
        goal = farthest_from(start)
    return replace(maze, start=start, goals=(goal,))


def outside_rooms(width: int, height: int, rooms: Sequence[Room]) -> bytearray:
    """A byte for each cell of a maze, which is 0 in a room and 1 elsewhere."""
    outside = bytearray([1]) * (width * height)
    for room in rooms:
        for y in range(room.y, room.y + room.height):
            outside[y * width + room.x : y * width + room.x + room.width] = bytes(room.width)
    return outside


class RoomFinder:
    """Finds the room that a cell is in, as quickly among thousands as among three."""

    def __init__(self, maze: Maze) -> None:
        self._in_square: dict[Cell, list[Room]] = {}
        for room in maze.rooms:
            xs = range(room.x // _SQUARE, (room.x + room.width - 1) // _SQUARE + 1)
            ys = range(room.y // _SQUARE, (room.y + room.height - 1) // _SQUARE + 1)
            for square in product(xs, ys):
                self._in_square.setdefault(square, []).append(room)

    def at(self, cell: Cell) -> Room | None:
        for room in self._in_square.get((cell[0] // _SQUARE, cell[1] // _SQUARE), ()):
            if room.contains(cell):
                return room
        return None


def ring_of(room: Room) -> dict[Cell, Direction]:
    """The cells along a room's walls, clockwise, each with the way to the next."""
    ring, cell = {}, (room.x, room.y)
    for way, side in zip((EAST, SOUTH, WEST, NORTH), (room.width, room.height) * 2, strict=True):
        for _ in range(side - 1):
            ring[cell], cell = way, way.step(cell)
    return ring


def doors_of(maze: Maze, room: Room) -> list[tuple[Cell, Direction]]:
    """Each way out of a room, and the cell that it leads from."""
    ways = ((cell, way) for cell in ring_of(room) for way in maze.ways(cell))
    return [(cell, way) for cell, way in ways if not room.contains(way.step(cell))]


def _place_rooms(width: int, height: int, random: Random) -> tuple[Room, ...]:
    """Divide the maze into plots, and put a room somewhere in most of them.

    No room touches another or spans the maze, so the cells outside them are all joined.
    """
    side = next((side for side, least in _SIDES.items() if min(width, height) >= least), 0)
    if not side:
        return ()
    plots = list(product(_places(width, side), _places(height, side)))
    count = max(1, round(len(plots) * random.uniform(*_SHARE_OF_PLOTS)))
    chosen = random.sample(plots, count)
    rooms = (Room(random.choice(xs), random.choice(ys), side, side) for xs, ys in chosen)
    return tuple(sorted(rooms, key=lambda room: (room.y, room.x)))


def _places(length: int, side: int) -> Iterator[range]:
    """Where a room may begin in each plot along one axis, so as to leave a cell before the next."""
    plots = max(1, (length + 1) // (side + 2))
    for low, high in pairwise(plot * (length + 1) // plots for plot in range(plots + 1)):
        yield range(low, high - side)


def _carve_corridors(width: int, height: int, outside: bytearray, random: Random) -> bytearray:
    """Join the cells outside the rooms, depth first. Returns wall bits, with the rooms solid."""
    cells, uncarved = bytearray([SOLID]) * (width * height), outside.copy()
    moves = [
        (way.value, way.back.value, way.offset[0] + width * way.offset[1]) for way in DIRECTIONS
    ]
    border = _bits_of_rectangle(width, height)
    moves_within = [[move for move in moves if not bits & move[0]] for bits in range(16)]
    stack = [outside.index(1, width * random.randrange(height))]
    uncarved[stack[0]] = 0
    while stack:
        here, last = stack.pop(), None
        while fresh := [move for move in moves_within[border[here]] if uncarved[here + move[2]]]:
            if len(fresh) > 1:
                stack.append(here)
            if last is None or last not in fresh or random.random() > _STRAIGHT_ON:
                last = fresh[int(random.random() * len(fresh))]
            wall, opposite, stride = last
            cells[here] ^= wall
            here += stride
            cells[here] ^= opposite
            uncarved[here] = 0
    return cells


def _open_room(cells: bytearray, width: int, height: int, room: Room, random: Random) -> None:
    """Clear a room, and open doors in the middles of its sides, from where its landmark shows."""
    bits = _bits_of_rectangle(room.width, room.height)
    for row in range(room.height):
        first = (room.y + row) * width + room.x
        cells[first : first + room.width] = bits[row * room.width : (row + 1) * room.width]
    x, y = (at - random.randrange(2) for at in room.middle)
    inside: dict[Direction, Cell] = {
        NORTH: (x, room.y),
        EAST: (room.x + room.width - 1, y),
        SOUTH: (2 * room.middle[0] - 1 - x, room.y + room.height - 1),
        WEST: (room.x, 2 * room.middle[1] - 1 - y),
    }
    beyond = {way: way.step(cell) for way, cell in inside.items()}
    sides = [way for way, (x, y) in beyond.items() if 0 <= x < width and 0 <= y < height]
    for way in random.sample(sides, min(len(sides), random.randint(2, 3))):
        for (x, y), wall in ((inside[way], way), (beyond[way], way.back)):
            cells[y * width + x] ^= wall


def _bits_of_rectangle(width: int, height: int) -> bytes:
    """The wall bits of a rectangle that has walls round it and none inside."""
    row = bytes([WEST, *[0] * (width - 2), EAST])
    top, bottom = (bytes(bits | wall for bits in row) for wall in (NORTH.value, SOUTH.value))
    return top + row * (height - 2) + bottom
