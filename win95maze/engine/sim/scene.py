"""A Scene is a snapshot of the world, and all that the renderer knows.

A cell is a cube of one unit. On the ground, x runs east and y south. A Vector is (east, up, south).
Angles are degrees, and headings run clockwise from north.
"""

import math
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal, Self

import msgspec

from win95maze.engine.maze.grid import Cell, Direction, Maze

Vector = tuple[float, float, float]
Colour = tuple[float, float, float]
State = Literal["walking", "turning", "rolling", "rising", "sinking"]

EYE_HEIGHT = 0.5
VIEW_SLOPE = 0.75
"""The tangent of half the field of view, on the screen's shorter side: 90° across at 4:3."""
PHASE_SECONDS = 8
POLYHEDRA = ("icosahedron", "dodecahedron", "octahedron", "tetrahedron")
"""The meshes of the maze's spinning solids. A user's model takes the place of them all."""
LOGOS = ("logo-1", "logo-2", "logo-3")
_PHOTO_BOX = 0.76, 0.64
"""A photo's greatest width and height, so that its corners stay on the wall in a roll."""

WallFace = int
"""One side of one wall: 16 times the index of the cell that it is seen from, plus its wall bit."""

WallPicture = str | int
"""What hangs on a face: the name of an image that covers it, or the number of a user's photo."""


def wall_face(maze: Maze, cell: Cell, side: Direction) -> WallFace:
    return 16 * maze.index_of(cell) + side


def no_picture(face: WallFace) -> None:
    return None


def photo_size(shape: float) -> tuple[float, float]:
    """The width and height of a photo on a wall, given its width over its height."""
    width = min(_PHOTO_BOX[0], _PHOTO_BOX[1] * shape)
    return width, width / shape


class Pose(msgspec.Struct, frozen=True):
    """Where a body is at one instant, which way it faces, and what it is doing."""

    x: float
    y: float
    heading: float
    roll: float = 0.0
    state: State = "walking"


class CloseUp(msgspec.Struct, frozen=True):
    """A zoom that ends with a rectangle straight ahead just filling the screen."""

    across: float
    up: float
    """The slopes of the rectangle's edges, as the camera sees them."""
    amount: float
    """How far the zoom has gone, from 0 to 1."""


class Camera(msgspec.Struct, frozen=True):
    """Where the eye is, and which way it looks: first person, in orbit, or from above."""

    position: Vector
    direction: Vector
    up: Vector
    close_up: CloseUp | None = None

    @classmethod
    def first_person(cls, pose: Pose) -> Self:
        east, south = ahead(pose.heading)
        lean, upright = math.sin(math.radians(pose.roll)), math.cos(math.radians(pose.roll))
        up = (-south * lean, upright, east * lean)
        return cls((pose.x, EYE_HEIGHT, pose.y), (east, 0.0, south), up)

    @classmethod
    def orbit(cls, target: Vector, heading: float, pitch: float, distance: float) -> Self:
        """Look down on `target`. A pitch of 90 is straight down, with `heading` at the top."""
        east, south = ahead(heading)
        down, level = math.sin(math.radians(pitch)), math.cos(math.radians(pitch))
        dx, dy, dz = east * level, -down, south * level
        position = (target[0] - dx * distance, target[1] - dy * distance, target[2] - dz * distance)
        return cls(position, (dx, dy, dz), (east * down, level, south * down))


def ahead(heading: float) -> tuple[float, float]:
    """The unit step along a heading, as (east, south)."""
    return math.sin(math.radians(heading)), -math.cos(math.radians(heading))


def above(cell: Cell, height: float) -> Vector:
    """The point at this height over the middle of a cell."""
    return cell[0] + 0.5, height, cell[1] + 0.5


def cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


class Sprite(msgspec.Struct, frozen=True):
    """An upright image that turns to face the camera."""

    image: str | Path
    position: Vector
    """Where its centre is."""
    width: float
    opacity: float = 1.0
    mirrored: bool = False
    mark: Colour | None = None
    """Its colour on the map, if the map shows it."""


class Solid(msgspec.Struct, frozen=True):
    """A lit mesh."""

    mesh: str
    position: Vector
    radius: float
    colour: Colour = (0.75, 0.75, 0.75)
    heading: float = 0.0
    spin: int = 0
    """How many times it goes round about the vertical in one cycle of the scene's phase."""
    tumble: int = 0
    """The same, end over end."""
    tilt: float = 0.0
    """Degrees end over end, at a phase of 0."""


class Mark(msgspec.Struct, frozen=True):
    """A triangle on the map."""

    x: float
    y: float
    heading: float
    colour: Colour
    size: float = 0.75
    """Its length, in cells."""


class Map(msgspec.Struct, frozen=True):
    """The small map in the corner of the screen."""

    marks: Sequence[Mark]
    drift: float
    """How far the map is along its slow path over the screen, from 0 to 1."""


class Photos(msgspec.Struct, frozen=True):
    """Which of the user's photos to have ready. They are numbered in the order of the walk."""

    monitor: int
    """Each monitor has its own photos."""
    near: Sequence[int]
    """Those that may soon be seen from close by, nearest first."""
    reached: int
    """The last that the camera has come to."""
    stops: Sequence[int] = ()
    """Those that the tour will zoom in on next, which need the screen's full resolution."""


class Scene(msgspec.Struct, frozen=True):
    """Everything in the world at one instant."""

    maze: Maze
    pose: Pose
    """The walker's or the player's."""
    camera: Camera
    round: int = 0
    """How many mazes came before this one."""
    height: float = 1.0
    """How far the walls and props have risen, from 0 to 1."""
    phase: float = 0.0
    """It runs from 0 to 1 every PHASE_SECONDS, and spins solids and cycles colours."""
    sprites: Sequence[Sprite] = ()
    solids: Sequence[Solid] = ()
    pictures: Callable[[WallFace], WallPicture | None] = no_picture
    photos: Photos | None = None
    map: Map | None = None
    torch: float | None = None
    """If set, all fades to black at this distance from the pose."""
    explored: bytes | None = None
    """A byte for each cell, which is 255 where it stays dimly lit beyond the torch, or else 0."""
    backdrop: Colour | None = None
    """What lies beyond the maze, for a camera that can see that far."""
    brightness: float = 1.0
    """Below 1, the picture is faded towards black."""
    dimming: float = 1.0
    """The same, for the night. It applies to the on-screen clock too."""
    age: float = 0.0
    """Seconds since the round began. Clouds drift by it, and rare sights come and go."""
    crane: float = 0.0
    """How far the camera has risen out of an open-air maze at its end, from 0 to 1."""
    shaded: bool = False
    """If set, even unlit walls are darker by the way that they face and by distance."""
