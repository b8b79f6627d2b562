"""A camera that circles the player, and zooms out to a bird's-eye view of the whole maze."""

import math
from typing import Annotated

import msgspec

from win95maze.maze.grid import Maze
from win95maze.sim.controls import Action, Controls
from win95maze.sim.scene import VIEW_SLOPE, Camera
from win95maze.sim.sliding import Point, between, swing

LOWEST_PITCH = 48.0
"""In degrees. From any lower, a wall could hide much of the player."""

_NEAREST = 1.6
_KEY_SWING, _KEY_ZOOM, _NOTCH = 2.0, 0.015, 0.08


class Orbit(msgspec.Struct, frozen=True):
    heading: Annotated[float, msgspec.Meta(ge=0, le=360)] = 0.0
    pitch: Annotated[float, msgspec.Meta(ge=LOWEST_PITCH, le=90)] = 54.0
    zoom: Annotated[float, msgspec.Meta(ge=0, le=1)] = 0.33

    def steered(self, controls: Controls) -> "Orbit":
        turn = controls.turn + _KEY_SWING * controls.axis(Action.SIDE_LEFT, Action.SIDE_RIGHT)
        zoom = _NOTCH * controls.zoom + _KEY_ZOOM * controls.axis(Action.ZOOM_IN, Action.ZOOM_OUT)
        return Orbit(
            (self.heading + turn) % 360,
            max(LOWEST_PITCH, min(self.pitch + controls.tilt, 90.0)),
            max(0.0, min(self.zoom + zoom, 1.0)),
        )

    def towards(self, other: "Orbit", share: float) -> "Orbit":
        heading = self.heading + swing(self.heading, other.heading) * share
        return Orbit(heading, *between((self.pitch, self.zoom), (other.pitch, other.zoom), share))

    def camera(self, maze: Maze, player: Point) -> Camera:
        farthest = math.hypot(maze.width, maze.height) / 2 / VIEW_SLOPE
        distance = _NEAREST * (farthest / _NEAREST) ** self.zoom
        # It rises first, and only then leaves the player for the middle, so never loses sight.
        pitch = self.pitch + (90 - self.pitch) * self.zoom**2
        x, y = between(player, (maze.width / 2, maze.height / 2), self.zoom**8)
        return Camera.orbit((x, 0.2, y), self.heading, pitch, distance)
