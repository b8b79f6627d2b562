"""The crane shot that ends a maze in the open air: the camera rises to show the whole of it.

The camera coasts to a stop and goes straight up. Once it is clear of the hedges and the landmarks
it draws back, and circles the maze slowly until the picture has faded.
"""

import itertools
import math

from msgspec.structs import replace

from win95maze.engine.maze.grid import Maze
from win95maze.engine.sim.mode import TICKS_PER_SECOND
from win95maze.engine.sim.moves import Finished, Sinking, ease
from win95maze.engine.sim.scene import EYE_HEIGHT, VIEW_SLOPE, Camera, Pose, Scene, Vector, ahead
from win95maze.engine.sim.sliding import Point, between, swing
from win95maze.engine.sim.state_machine import Body

SECONDS = 13.5
_UPRIGHT, _PITCHED, _DRAWN_BACK, _RISEN = 4.0, 4.5, 9.5, 10.5
"""The seconds by which each part of the shot is done."""
_FADE_SECONDS = 1.5
_LONGEST_SIDE, _PART = 24, 16
"""Of a longer side only a part is shown, round the goal, since far walls are not drawn."""
_LOWEST, _HEIGHT_A_DIAGONAL = 3.0, 0.36
_CLEAR = 1.7
"""The height at which it starts to draw back: so gently that it is above 2 before it has moved."""
_HORIZON, _FILL = 0.62, 0.97
"""How far from the picture's middle to its edge the horizon ends up, and the maze may reach."""
_DRIFT, _DRIFT_EASING = 2.4, 2.0
"""The degrees a second at which it circles, and the seconds that it takes to get going."""
_COAST_CELLS, _COAST_DEGREES, _COAST_SECONDS = 0.15, 20.0, 0.5
"""The most that the walk's last movement carries on."""


class Crane:
    """Takes over the camera of one maze while its body is Sinking."""

    def __init__(self, maze: Maze, fov: float) -> None:
        self._maze = maze
        self._slope = VIEW_SLOPE * min(1.0, math.tan(math.radians(fov / 2)))
        self._shot: Shot | None = None
        self._seconds = SECONDS
        """When the picture is black."""

    def follow(self, body: Body, skipped: bool) -> None:
        """Note a tick. The Sinking lasts as long as the shot, and a skip begins the fade."""
        if not isinstance(body.move, Sinking):
            return
        a_second = body.pace * TICKS_PER_SECOND
        self._shot = self._shot or Shot(self._maze, body, self._slope)
        if skipped:
            self._seconds = min(self._seconds, body.progress / a_second + _FADE_SECONDS)
        body.move = Sinking(body.stance, round(self._seconds * a_second))

    def add_to(self, scene: Scene, body: Body, fraction: float) -> Scene:
        move, done = body.moment(fraction)
        if not (self._shot and isinstance(move, Sinking | Finished)):
            return scene
        seconds = self._seconds * (done if isinstance(move, Sinking) else 1)
        pose, camera = self._shot.at(seconds)
        return replace(
            scene,
            pose=pose,
            camera=camera,
            height=1.0,
            crane=max(seconds / SECONDS, 1e-6),
            brightness=ease(self._seconds, self._seconds - _FADE_SECONDS, seconds),
        )


class Shot:
    """The camera's path, from the end of a body's last move."""

    def __init__(self, maze: Maze, body: Body, slope: float) -> None:
        """`slope` is the tangent of half the lens's upright field of view."""
        last, instant = body.previous, 1e-4
        before, self._start = last.pose(1 - instant), last.pose(1)
        rate = body.pace * TICKS_PER_SECOND / last.length / instant
        self._velocity = (self._start.x - before.x) * rate, (self._start.y - before.y) * rate
        self._turn_rate = swing(before.heading, self._start.heading) * rate

        width, height = (n if n <= _LONGEST_SIDE else _PART for n in (maze.width, maze.height))
        self._middle = (
            max(width / 2, min(self._start.x, maze.width - width / 2)),
            max(height / 2, min(self._start.y, maze.height - height / 2)),
        )
        self._top = max(_LOWEST, _HEIGHT_A_DIAGONAL * math.hypot(width, height))
        self._cleared = next(t / 20 for t in itertools.count() if self._height(t / 20) >= _CLEAR)
        self._pitch = math.atan(_HORIZON * slope)
        # It circles towards the side that the maze is on.
        east, south = ahead(self._start.heading)
        dx, dy = self._middle[0] - self._start.x, self._middle[1] - self._start.y
        self._drift = math.copysign(_DRIFT, east * dy - south * dx)
        self._distance = max(
            self._distance_to_see(corner, self._heading(seconds), slope)
            for corner in itertools.product((-width / 2, width / 2), (-height / 2, height / 2))
            for seconds in (_DRAWN_BACK, SECONDS)
        )

    def at(self, seconds: float) -> tuple[Pose, Camera]:
        """The camera, and a pose that faces the same way from the cell where the walk ended."""
        start, heading = self._start, self._heading(seconds)
        roll = (180 + 180 * ease(0, _UPRIGHT, seconds)) % 360 if start.roll else 0.0
        (x, y), pitch = self._ground(seconds, heading), self._pitch * ease(0, _PITCHED, seconds)
        camera = _camera((x, self._height(seconds), y), heading, pitch, math.radians(roll))
        return Pose(start.x, start.y, heading % 360, roll, "sinking"), camera

    def _height(self, seconds: float) -> float:
        """It gets going sooner than it stops, so as not to linger before a hedge."""
        done = _share(seconds, 0, _RISEN)
        return self._top - (self._top - EYE_HEIGHT) * (1 - done) ** 3 * (1 + 3 * done)

    def _heading(self, seconds: float) -> float:
        coasted = _coasted(seconds, _stopping(self._turn_rate, _COAST_DEGREES))
        drifted = seconds - _coasted(seconds, _DRIFT_EASING)
        return self._start.heading + self._turn_rate * coasted + self._drift * drifted

    def _distance_to_see(self, corner: tuple[float, ...], heading: float, slope: float) -> float:
        """How far back from the middle a 4:3 picture takes in a corner, given from the middle."""
        (x, y), (east, south) = corner, ahead(heading)
        forward, across = x * east + y * south, abs(y * east - x * south)
        within_bottom = self._top / math.tan(self._pitch + math.atan(_FILL * slope))
        depth = across / (_FILL * slope * 4 / 3)
        within_side = (depth - self._top * math.sin(self._pitch)) / math.cos(self._pitch)
        return max(within_bottom, within_side) - forward

    def _ground(self, seconds: float, heading: float) -> Point:
        """The point that is under the camera."""
        (vx, vy), (east, south) = self._velocity, ahead(heading)
        coasted = _coasted(seconds, _stopping(math.hypot(vx, vy), _COAST_CELLS))
        near = self._start.x + vx * coasted, self._start.y + vy * coasted
        far = self._middle[0] - east * self._distance, self._middle[1] - south * self._distance
        done = _share(seconds, self._cleared, _DRAWN_BACK)
        return between(near, far, done**3 * (10 - 15 * done + 6 * done**2))  # Smootherstep.


def _camera(position: Vector, heading: float, pitch: float, roll: float) -> Camera:
    """A camera that is pitched down and then rolled, both in radians."""
    (east, south), down, level = ahead(heading), math.sin(pitch), math.cos(pitch)
    lean, upright = math.sin(roll), math.cos(roll)
    up = east * down * upright - south * lean, level * upright, south * down * upright + east * lean
    return Camera(position, (east * level, -down, south * level), up)


def _share(seconds: float, begins: float, ends: float) -> float:
    return max(0.0, min((seconds - begins) / (ends - begins), 1.0))


def _stopping(speed: float, most: float) -> float:
    """How many seconds' worth of a speed to coast for, so as to go no farther than `most`."""
    return most / max(abs(speed), most / _COAST_SECONDS)


def _coasted(seconds: float, stopping: float) -> float:
    """How far a thing has gone that starts at a speed of 1, and slows to a halt at `stopping`."""
    return stopping * math.tanh(seconds / stopping)
