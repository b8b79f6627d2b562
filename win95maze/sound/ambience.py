"""The volume in each ear of a Scene's looping sounds: the lights' hum, the rats and the enemy.

Distance is measured from the player. Left and right are the screen's, so they swap when the view is
upside down.
"""

import math
from collections.abc import Iterable

from win95maze.engine.sim.scene import Scene, Vector, cross
from win95maze.engine.theme.theme import Theme
from win95maze.sound.message import Levels, Loop

_Point = tuple[float, float]

_HUMMING_CEILING = "ceiling-lights"
_RAT_RANGE, _ENEMY_RANGE = 5.0, 8.0
"""How far off each can be heard, in cells."""
_WIDEST_PAN = 0.85
"""Sound in one ear alone is tiring in headphones."""
_HEAD_RADIUS = 0.3
"""Something this near is heard more in both ears, so that it doesn't jump across as it passes."""
_LONGEST_MOVE = 0.9
"""Under a cell, so that a still solid in the next cell is not mistaken for one that has moved."""
_LINGER_SECONDS = 0.8
"""An enemy is heard for this long after it last moved, which covers its turning round."""


class Ambience:
    """Gives each Scene's levels. It remembers the last, to tell an enemy from a still solid."""

    def __init__(self) -> None:
        self._lingering: dict[_Point, float] = {}
        """Where each enemy-shaped solid was, and for how many more seconds it counts as moving."""

    def levels(self, scene: Scene, theme: Theme, elapsed: float) -> Levels:
        rats = (_ground(each.position) for each in scene.sprites if each.image == "rat")
        levels = _panned(scene, rats if theme.prop("rat") else (), _RAT_RANGE, "rat", "rat behind")
        enemies = self._moving_enemies(scene, elapsed)
        levels |= _panned(scene, enemies, _ENEMY_RANGE, "enemy", "enemy behind")
        if _HUMMING_CEILING in theme.ceiling:
            levels["hum"] = (1.0, 1.0)
        rise = scene.height  # All fades as the maze sinks.
        return {
            name: (round(left * rise, 3), round(right * rise, 3))
            for name, (left, right) in levels.items()
        }

    def _moving_enemies(self, scene: Scene, elapsed: float) -> list[_Point]:
        before = self._lingering
        now = {_ground(solid.position) for solid in scene.solids if solid.mesh == "enemy"}
        vacated = before.keys() - now
        self._lingering = {
            place: _LINGER_SECONDS
            if any(math.dist(place, old) < _LONGEST_MOVE for old in vacated)
            else before.get(place, 0.0) - elapsed
            for place in now
        }
        return [place for place, seconds in self._lingering.items() if seconds > 0]


def _ground(vector: Vector) -> _Point:
    return vector[0], vector[2]


def _panned(
    scene: Scene, places: Iterable[_Point], farthest: float, front: Loop, back: Loop
) -> Levels:
    """The levels of one kind of creature. Several add up as sounds do, by their power."""
    camera = scene.camera
    ahead, right = _ground(camera.direction), _ground(cross(camera.direction, camera.up))
    powers: Levels = {}
    for x, y in places:
        east, south = x - scene.pose.x, y - scene.pose.y
        if (distance := math.hypot(east, south)) >= farthest:
            continue
        power = (1 - distance / farthest) ** 3
        reach = math.hypot(distance, _HEAD_RADIUS)
        pan = _WIDEST_PAN * (east * right[0] + south * right[1]) / reach
        rightward = math.sin((1 + pan) * math.pi / 4) ** 2
        behind = max(0.0, -(east * ahead[0] + south * ahead[1]) / reach)
        for name, share in ((front, 1 - behind), (back, behind)):
            if part := power * share**2:  # The two loops are in phase, so amplitudes add.
                in_left, in_right = powers.get(name, (0.0, 0.0))
                powers[name] = in_left + part * (1 - rightward), in_right + part * rightward
    # A crowd is no louder than one at the player's feet.
    most = max([1.0, *(sum(pair) for pair in powers.values())])
    return {name: (math.sqrt(a / most), math.sqrt(b / most)) for name, (a, b) in powers.items()}
