"""A camera that circles the player, and may zoom out to a bird's-eye view of the maze."""

import math
from typing import Annotated

import msgspec

from win95maze.engine.maze.grid import Maze
from win95maze.engine.sim.controls import Action, Controls
from win95maze.engine.sim.scene import VIEW_SLOPE, Camera, ahead
from win95maze.engine.sim.sliding import Point, between, swing

LOWEST_PITCH = 48.0
"""In degrees. From any lower, a wall could hide much of the player."""

_CLOSE_PITCH, _CLOSE_ZOOM = 60.0, 0.38
"""The lowest and the farthest that a camera goes, if it may show only the player's surroundings."""
_NEAREST = 1.6
_MARGIN = 0.85
"""How far inside the maze's edge the camera would like to aim, for each unit of its distance."""
_OFF_CENTRE = 0.8 * VIEW_SLOPE
"""How far from the middle of the picture that may put the player."""
_KEY_SWING, _KEY_ZOOM, _NOTCH = 2.0, 0.015, 0.08


class Orbit(msgspec.Struct, frozen=True):
    """Where the camera is round the player. A zoom of 0 is closest, and 1 shows the whole maze."""

    heading: Annotated[float, msgspec.Meta(ge=0, le=360)] = 0.0
    pitch: Annotated[float, msgspec.Meta(ge=LOWEST_PITCH, le=90)] = 66.0
    zoom: Annotated[float, msgspec.Meta(ge=0, le=1)] = 0.28

    def steered(self, controls: Controls) -> "Orbit":
        turn = controls.turn + _KEY_SWING * controls.axis(Action.SIDE_LEFT, Action.SIDE_RIGHT)
        zoom = _NOTCH * controls.zoom + _KEY_ZOOM * controls.axis(Action.ZOOM_IN, Action.ZOOM_OUT)
        return Orbit(
            (self.heading + turn) % 360,
            max(LOWEST_PITCH, min(self.pitch + controls.tilt, 90.0)),
            max(0.0, min(self.zoom + zoom, 1.0)),
        )

    def kept_close(self) -> "Orbit":
        """The nearest orbit that shows only the player's surroundings."""
        return Orbit(self.heading, max(self.pitch, _CLOSE_PITCH), min(self.zoom, _CLOSE_ZOOM))

    def towards(self, other: "Orbit", share: float) -> "Orbit":
        heading = self.heading + swing(self.heading, other.heading) * share
        return Orbit(heading, *between((self.pitch, self.zoom), (other.pitch, other.zoom), share))

    def camera(self, maze: Maze, player: Point) -> Camera:
        distance = self._distance(maze)
        pitch = self.pitch + (90 - self.pitch) * self.zoom**2
        # Near an edge it aims further in, so that the picture is of the maze, not what lies beyond.
        margin = _MARGIN * distance
        inside = _inside(player[0], maze.width, margin), _inside(player[1], maze.height, margin)
        lead = (inside[0] - player[0]) / distance, (inside[1] - player[1]) / distance
        share = _share_allowed(lead, self.heading, pitch) * (1 - self.zoom**2)
        # It rises first, and only then leaves the player for the middle, so never loses sight.
        middle = maze.width / 2, maze.height / 2
        x, y = between(between(player, inside, share), middle, self.zoom**8)
        return Camera.orbit((x, 0.2, y), self.heading, pitch, distance)

    def _distance(self, maze: Maze) -> float:
        """Close by, it suits the maze's shorter side. Right out, the whole maze fits."""
        longer, shorter = max(maze.width, maze.height), min(maze.width, maze.height)
        span = math.hypot(shorter, shorter + (longer - shorter) * self.zoom**2)
        return _NEAREST * math.pow(span / 2 / VIEW_SLOPE / _NEAREST, self.zoom)


def _inside(at: float, side: int, margin: float) -> float:
    margin = min(margin, side / 2)
    return max(margin, min(at, side - margin))


def _share_allowed(lead: Point, heading: float, pitch: float) -> float:
    """How much of a `lead` the camera can take and still see the player, at a distance of 1."""
    east, south = ahead(heading)
    forward, right = lead[0] * east + lead[1] * south, lead[1] * east - lead[0] * south
    down, level = math.sin(math.radians(pitch)), math.cos(math.radians(pitch))
    # The player must stay in the picture.
    strain = max(abs(right), abs(forward) * down) / _OFF_CENTRE + forward * level
    # And must be seen from no lower than LOWEST_PITCH, which keeps the eye within a circle.
    room = max(1e-9, (down / math.tan(math.radians(LOWEST_PITCH))) ** 2 - level**2)
    nearing = forward * level
    sinking = (math.sqrt(nearing**2 + (forward**2 + right**2) * room) - nearing) / room
    return 1 / max(1.0, strain, sinking)
