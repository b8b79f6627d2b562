"""Where the classic maze's rats, solids, signs and pictures go."""

from array import array
from collections.abc import Callable, Iterator, Sequence
from random import Random

from win95maze.engine.maze.grid import DIRECTIONS, Cell, Direction, Maze
from win95maze.engine.sim.props import Props, Rat, SpatialGrid, cell_of
from win95maze.engine.sim.scene import (
    EYE_HEIGHT,
    LOGOS,
    POLYHEDRA,
    Solid,
    Sprite,
    WallFace,
    above,
    wall_face,
)
from win95maze.engine.sim.walkers import Dice
from win95maze.settings.schema import PRESETS, Settings

CELLS_A_SECOND = 2

_CLASSIC_AREA = 12 * 12
_GREEN = (0.1, 0.9, 0.1)
_SOLID_RADIUS, _SOLID_HOVER = 0.14, 0.27
_SIGN_WIDTH, _LOGO_WIDTH, _SIGN_OPACITY = 1 / 3, 0.7, 0.8


def place_props(
    maze: Maze,
    floor: Sequence[int],
    first_way: Direction,
    settings: Settings,
    stream: Callable[[str], Random],
) -> Props:
    """Place a round's props on the `floor` cells. `stream` gives each concern its randomness."""
    ends, area = {maze.start, *maze.goals}, len(floor)
    if maze.rooms:
        floor = _in_corridors(maze, floor)

    def share(in_a_classic_maze: int) -> int:
        return round(in_a_classic_maze * area / _CLASSIC_AREA)

    def spots(count: int, random: Random) -> list[Cell]:
        """Different cells, clear of the start and the goals; fewer if the maze is full."""
        drawn = random.sample(floor, min(len(floor), count + len(ends)))
        return [cell for index in drawn if (cell := maze.cell_at(index)) not in ends][:count]

    props = Props(SpatialGrid(), SpatialGrid(), SpatialGrid(), {})

    random = stream("rats")
    for cell in spots(share(3) if settings.rats is None else settings.rats, random):
        rat = Rat.at(cell, CELLS_A_SECOND * settings.speed, Dice(random.getrandbits(64)))
        props.sleeping_rats.add(cell, rat)

    random = stream("solids")
    bounds = PRESETS[settings.preset].random_solids
    usual = share(random.randint(*bounds) if bounds else 6)
    for solid in _solids(
        spots(usual if settings.solids is None else settings.solids, random), random
    ):
        props.solids.add(cell_of(solid), solid)

    random = stream("signs")
    for sign in _signs(maze, first_way, spots(share(random.randint(0, 3)), random), random):
        props.signs.add(cell_of(sign), sign)

    random = stream("pictures")
    props.pictures = dict(_pictures(maze, spots(share(random.randint(1, 5)), random), random))

    props.wake_near(maze.start)
    return props


def _in_corridors(maze: Maze, floor: Sequence[int]) -> Sequence[int]:
    """The cells that are in no room. A room is kept clear for its landmark and the way round."""
    from win95maze.engine.maze.rooms import outside_rooms

    outside = outside_rooms(maze.width, maze.height, maze.rooms)
    return array("i", filter(outside.__getitem__, floor))


def _solids(cells: list[Cell], random: Random) -> Iterator[Solid]:
    for number, cell in enumerate(cells):
        mesh = random.choice(POLYHEDRA) if number else POLYHEDRA[0]
        yield spinning_solid(cell, mesh, random.randrange(360))


def spinning_solid(cell: Cell, mesh: str, heading: float) -> Solid:
    position = above(cell, _SOLID_HOVER)
    return Solid(mesh, position, _SOLID_RADIUS, heading=heading, spin=3, tumble=2)


def _signs(maze: Maze, first_way: Direction, cells: list[Cell], random: Random) -> Iterator[Sprite]:
    (x, height, y), (dx, dy) = above(maze.start, EYE_HEIGHT), first_way.offset
    yield Sprite("start", (x + 0.49 * dx, height, y + 0.49 * dy), _SIGN_WIDTH, _SIGN_OPACITY)
    for goal in maze.goals:
        yield Sprite("smiley", above(goal, EYE_HEIGHT), _SIGN_WIDTH, _SIGN_OPACITY, mark=_GREEN)
    for cell in cells:
        yield Sprite(random.choice(LOGOS), above(cell, EYE_HEIGHT), _LOGO_WIDTH, _SIGN_OPACITY)


def _pictures(maze: Maze, cells: list[Cell], random: Random) -> Iterator[tuple[WallFace, str]]:
    for cell in cells:
        if walls := [side for side in DIRECTIONS if not maze.is_open(cell, side)]:
            yield wall_face(maze, cell, random.choice(walls)), "still-life"
