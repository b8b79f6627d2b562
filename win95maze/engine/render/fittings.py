"""What a theme adds to a maze: each wall's image, paintings, lanterns, spotlights and landmarks.

Each is found from a hash of its place. So nothing is stored, and a huge maze costs no more.
"""

import itertools
import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from win95maze.engine.maze.grid import DIRECTIONS, NORTH, SOLID, SOUTH, Cell, Direction
from win95maze.engine.render.thick_walls import ThickWalls
from win95maze.engine.render.visibility import Span
from win95maze.engine.sim.scene import Scene, Solid, Sprite, Vector, WallFace, wall_face
from win95maze.engine.theme.look import Look
from win95maze.engine.theme.meshes import extent_of
from win95maze.engine.theme.theme import LANDMARKS, Asset, Theme

Box = tuple[float, float, float, float]
"""The west, north, east and south edges of an area."""

_LANTERN_WIDTH, _LANTERN_STANDOFF = 0.16, 0.1
_SPOT_STANDOFF, _SPOT_DROP = 0.38, 0.04
_LANDMARK_RADIUS, _TALLEST_LANDMARK = 0.43, 1.9
"""Bodies pass the middle of a room at half a cell, so a landmark's lower part keeps within this."""
_LANDMARK_LIGHT, _LANDMARK_LIGHT_HEIGHT = 0.6, 0.65
_MOST_REMEMBERED = 20_000


class Light(NamedTuple):
    """A lantern or a spotlight."""

    position: Vector
    strength: float
    aim: Vector = (0.0, 0.0, 0.0)
    """The way that a spotlight points."""


class Fittings:
    """One theme's fittings in one maze."""

    def __init__(self, look: Look, theme: Theme, scene: Scene) -> None:
        self.maze, self.theme, self._look = scene.maze, theme, look
        self.walls = ThickWalls(scene.maze, theme.wall_thickness)
        self._round, self._pictures = scene.round, scene.pictures
        self._has_paintings = bool(theme.paintings and not scene.photos)
        self._salt = hash((scene.round, scene.maze.start, scene.maze.goals)) & 0xFFFF
        self._lanterns: dict[Cell, Sprite | None] = {}
        self._landmarks: dict[int, Solid | None] = {}
        self._images: dict[tuple[int, int, int], object] = {}

    def suits(self, theme: Theme, scene: Scene) -> bool:
        is_same_round = scene.maze is self.maze and scene.round == self._round
        return theme is self.theme and is_same_round and scene.pictures == self._pictures

    def painting(self, face: WallFace) -> Asset | None:
        """The theme's own picture on a wall, if it has one."""
        theme, number = self.theme, self._hash(face, 1)
        if not self._has_paintings or number % 256 >= 256 * theme.painting_share:
            return None
        if self.image_of(face) != theme.wall[0] or self._has_picture(face):
            return None
        # Counted along the wall and across the corridor, so that neighbours differ.
        (x, y), side = self.maze.cell_at(face // 16), (face % 16).bit_length()
        along, across = (x, y) if face % 16 in (NORTH, SOUTH) else (y, x)
        return theme.paintings[(self._salt + along + 4 * across + 3 * side) % len(theme.paintings)]

    def image_of(self, face: WallFace) -> object:
        """Which of the theme's wall images a wall has. Only the first is seen twice running."""
        images = self.theme.wall
        before = face - 16 * (1 if face % 16 in (NORTH, SOUTH) else self.maze.width)
        own, neighbours = (images[self._hash(each, 0) % len(images)] for each in (face, before))
        return images[0] if own == neighbours or self._has_picture(face) else own

    def by_image(self, spans: Iterable[Span], x: float, y: float) -> dict[object, list[Span]]:
        """Cut spans, measured from (x, y), at the lines between cells, and sort them by image."""
        pieces: dict[object, list[Span]] = {}
        for x0, y0, x1, y1 in spans:
            if y0 == y1:
                row, side = math.floor(y + y0 - math.copysign(1e-3, y0)), 4 if y0 > 0 else 1
                for column, a, b in _cut(x0, x1, x):
                    pieces.setdefault(self._image_at(column, row, side), []).append((a, y0, b, y0))
            else:
                column, side = math.floor(x + x0 - math.copysign(1e-3, x0)), 2 if x0 > 0 else 8
                for row, a, b in _cut(y0, y1, y):
                    pieces.setdefault(self._image_at(column, row, side), []).append((x0, a, x0, b))
        return pieces

    def lanterns(self, box: Box) -> list[Sprite]:
        if not self.theme.lantern:
            return []
        if len(self._lanterns) > _MOST_REMEMBERED:
            self._lanterns.clear()
        spacing = self.theme.lantern_spacing
        (columns, rows), shift = self._cells_in(box), round(math.sqrt(spacing))
        cells = [
            (x, y)
            for y in rows
            for x in columns[(self._salt + shift * y - columns.start) % spacing :: spacing]
        ]
        for cell in cells:
            if cell not in self._lanterns:
                self._lanterns[cell] = self._lantern_in(cell, self.theme.lantern)
        return [lantern for cell in cells if (lantern := self._lanterns[cell])]

    def lights(self, box: Box) -> Iterator[Light]:
        """The lanterns, the spotlights, and in a theme with either, a light over each landmark."""
        theme = self.theme
        yield from (Light(each.position, theme.lantern_strength) for each in self.lanterns(box))
        if theme.spotlight:
            yield from self._spotlights(box)
        if theme.lantern or theme.spotlight:
            for x, _, y in (landmark.position for landmark in self.landmarks(box)):
                yield Light((x + 0.01, _LANDMARK_LIGHT_HEIGHT, y + 0.02), _LANDMARK_LIGHT)

    def landmarks(self, box: Box) -> list[Solid]:
        west, north, east, south = box
        near = [
            number
            for number in self.maze.rooms_between(north, south)
            if west < self.maze.rooms[number].middle[0] < east
        ]
        for number in near:
            if number not in self._landmarks:
                self._landmarks[number] = self._landmark_in(number)
        return [landmark for number in near if (landmark := self._landmarks[number])]

    def _spotlights(self, box: Box) -> Iterator[Light]:
        height = self.theme.wall_height - _SPOT_DROP
        for cell in itertools.product(*self._cells_in(box)):
            for side in self._walls_of(cell):
                face, (east, south) = wall_face(self.maze, cell, side), side.offset
                if self._has_picture(face) or self.painting(face):
                    place = self._by_wall(cell, side, _SPOT_STANDOFF, height)
                    aim = east * _SPOT_STANDOFF, 0.5 - height, south * _SPOT_STANDOFF
                    yield Light(place, self.theme.spotlight, aim)

    def _lantern_in(self, cell: Cell, image: Asset) -> Sprite | None:
        theme, bare = self.theme, []
        for side in self._walls_of(cell):
            face = wall_face(self.maze, cell, side)
            if self.image_of(face) == theme.wall[0] and not self._has_picture(face):
                bare += [] if self.painting(face) else [side]
        if not bare:
            return None
        side = bare[self._hash(self.maze.index_of(cell), 2) % len(bare)]
        place = self._by_wall(cell, side, _LANTERN_STANDOFF, theme.lantern_height)
        return Sprite(image, place, _LANTERN_WIDTH)

    def _landmark_in(self, room: int) -> Solid | None:
        """A room's landmark, standing on the floor, and as large as there is room for."""
        name = LANDMARKS[(self._salt + room) % len(LANDMARKS)]
        if not (asset := self.theme.prop(name)):
            return None
        low, high, radius = extent_of(self._look.mesh(asset))
        tallest = _TALLEST_LANDMARK if self.theme.sky else 0.8 * self.theme.wall_height
        scale = min(_LANDMARK_RADIUS / radius, tallest / (high - low))
        x, y = self.maze.rooms[room].middle
        return Solid(name, (x, -low * scale, y), scale, heading=90 * (self._hash(room, 3) % 4))

    def _by_wall(self, cell: Cell, side: Direction, standoff: float, height: float) -> Vector:
        out = 0.5 - self.theme.wall_thickness / 2 - standoff
        return cell[0] + 0.5 + side.offset[0] * out, height, cell[1] + 0.5 + side.offset[1] * out

    def _walls_of(self, cell: Cell) -> list[Direction]:
        bits = self.maze.walls(cell)
        return [side for side in DIRECTIONS if bits & side and bits != SOLID]

    def _cells_in(self, box: Box) -> tuple[range, range]:
        west, north, east, south = map(math.floor, box)
        columns = range(max(west, 0), min(east + 1, self.maze.width))
        return columns, range(max(north, 0), min(south + 1, self.maze.height))

    def _image_at(self, x: int, y: int, side: int) -> object:
        if (x, y, side) not in self._images:
            if len(self._images) > _MOST_REMEMBERED:
                self._images.clear()
            face = 16 * (y * self.maze.width + x) + side
            is_inside = self.maze.contains((x, y))
            self._images[x, y, side] = self.image_of(face) if is_inside else self.theme.wall[0]
        return self._images[x, y, side]

    def _has_picture(self, face: WallFace) -> bool:
        """Whether the scene hangs a picture there that the theme shows."""
        picture = self._pictures(face)
        return picture is not None and (isinstance(picture, int) or bool(self.theme.prop(picture)))

    def _hash(self, place: int, concern: int) -> int:
        mixed = (place * 4 + concern + (self._salt << 28)) * 0x9E3779B97F4A7C15 % 2**64
        return (mixed ^ mixed >> 31) * 0xBF58476D1CE4E5B9 % 2**64 >> 40


def _cut(first: float, second: float, origin: float) -> Iterator[tuple[int, float, float]]:
    """The parts of a range that is measured from `origin`, each with the cell that it lies in."""
    low, high = (first, second) if first < second else (second, first)
    cell = math.floor(low + origin + 1e-5)
    while (line := cell + 1 - origin) < high - 1e-5:
        yield cell, low, line
        low, cell = line, cell + 1
    yield cell, low, high
