"""What the player hears of a Scene: the lights' hum, and rats and the enemy from where they are.

Distance counts from the player, and left and right are the picture's. So they swap when the view
is upside down, and from above they are the sides of the screen.
"""

import math
from collections.abc import Iterable

from win95maze.engine.sim.scene import Scene, Vector, cross
from win95maze.engine.theme.theme import Theme
from win95maze.sound.message import Levels, Loop

_Point = tuple[float, float]

_HUMMING_CEILING = "ceiling-lights"
_RAT_EARSHOT, _ENEMY_EARSHOT = 5.0, 8.0
"""In cells."""
_WIDEST_PAN = 0.85
"""Sound in one ear alone is tiring in headphones."""
_HEAD = 0.3
"""Something this near is heard more in both ears, so that it doesn't jump across as it passes."""
_LONGEST_STRIDE = 0.9
"""Less than a cell, so that the next tile's solid is never taken for one that has moved."""
_LINGER_SECONDS = 0.8
"""An enemy is heard for this long after it last moved, which covers its turning round."""


class Hearing:
    """It remembers one Scene, to tell an enemy from a still solid of the same shape."""

    def __init__(self) -> None:
        self._lingering: dict[_Point, float] = {}
        """Where each enemy-shaped solid was, and for how many more seconds it counts as moving."""

    def levels(self, scene: Scene, theme: Theme, elapsed: float) -> Levels:
        rats = (_ground(each.position) for each in scene.sprites if each.image == "rat")
        levels = _placed(
            scene, rats if theme.prop("rat") else (), _RAT_EARSHOT, "rat", "rat behind"
        )
        enemies = self._moving_enemies(scene, elapsed)
        levels |= _placed(scene, enemies, _ENEMY_EARSHOT, "enemy", "enemy behind")
        if theme.ceiling == _HUMMING_CEILING:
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
            if any(math.dist(place, old) < _LONGEST_STRIDE for old in vacated)
            else before.get(place, 0.0) - elapsed
            for place in now
        }
        return [place for place, seconds in self._lingering.items() if seconds > 0]


def _ground(vector: Vector) -> _Point:
    return vector[0], vector[2]


def _placed(
    scene: Scene, places: Iterable[_Point], earshot: float, front: Loop, back: Loop
) -> Levels:
    """The levels of one kind of creature. Several add up as sounds do, by their power."""
    camera = scene.camera
    ahead, right = _ground(camera.direction), _ground(cross(camera.direction, camera.up))
    powers: Levels = {}
    for x, y in places:
        east, south = x - scene.pose.x, y - scene.pose.y
        if (distance := math.hypot(east, south)) >= earshot:
            continue
        power = (1 - distance / earshot) ** 3
        reach = math.hypot(distance, _HEAD)
        pan = _WIDEST_PAN * (east * right[0] + south * right[1]) / reach
        rightward = math.sin((1 + pan) * math.pi / 4) ** 2
        behind = max(0.0, -(east * ahead[0] + south * ahead[1]) / reach)
        for name, share in ((front, 1 - behind), (back, behind)):
            if part := power * share**2:  # The two loops are in step, so their heights add up.
                in_left, in_right = powers.get(name, (0.0, 0.0))
                powers[name] = in_left + part * (1 - rightward), in_right + part * rightward
    # A crowd is no louder than one at the player's feet.
    most = max([1.0, *(sum(pair) for pair in powers.values())])
    return {name: (math.sqrt(a / most), math.sqrt(b / most)) for name, (a, b) in powers.items()}
