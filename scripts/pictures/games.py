"""A picture of each game."""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from pictures.moments import corridor, first_moment
from win95maze.apps.export.frames import frames_of_game
from win95maze.engine.sim.props import cell_of
from win95maze.engine.sim.scene import Scene
from win95maze.modes.games.session import GameSession
from win95maze.modes.games.setup import Setup
from win95maze.modes.games.table import GAMES
from win95maze.settings.schema import Settings

_SETTINGS = Settings(resolution=(1280, 720), size=(8, 8), enemy=True)
_ASKEW = 8
_FIRST_SEEDS = {"classic": 20, "cave": 380}
"""No earlier one has a photogenic moment."""


def draw(folder: Path) -> None:
    for name, is_photogenic in _WANTED.items():
        seed, time = first_moment(
            partial(_autoplay, name), is_photogenic, (2, 60), _FIRST_SEEDS.get(name, 1)
        )
        [frame] = frames_of_game(_autoplay(name, seed), [time])
        path = folder / f"game-{name}.jpg"
        frame.reduce(2).save(path, quality=85, subsampling=0, optimize=True)


def _autoplay(name: str, seed: int) -> GameSession:
    return GameSession.begin(
        GAMES[name], Setup.of(replace(_SETTINGS, seed=seed)), on_autopilot=True
    )


def _solid_ahead(scene: Scene, steps: int) -> bool:
    return any(
        cell_of(solid) in corridor(scene, _ASKEW)[steps - 1 : steps] for solid in scene.solids
    )


def _exit_ahead(scene: Scene, least: int, most: int) -> bool:
    return scene.maze.goals[0] in corridor(scene, _ASKEW)[least - 1 : most]


def _near(scene: Scene, mesh: str, reach: float) -> int:
    player = scene.pose.x, scene.pose.y
    places = [solid.position[::2] for solid in scene.solids if solid.mesh == mesh]
    return sum(
        1.2 < math.dist(player, place) < reach and place[1] < player[1] + 1 for place in places
    )


_WANTED: dict[str, Callable[[Scene], bool]] = {
    "classic": lambda scene: (
        _solid_ahead(scene, 1) and _exit_ahead(scene, 2, 3) and not scene.pose.roll
    ),
    "backrooms": lambda scene: _exit_ahead(scene, 2, 2),
    "explorer": lambda scene: _solid_ahead(scene, 2),
    "cave": lambda scene: _near(scene, "octahedron", 3.5) > 1 and bool(_near(scene, "doughnut", 3)),
    "teapot": lambda scene: (
        scene.pose.state == "walking"
        and scene.pose.y > 3
        and bool(_near(scene, "teapot", 1.8) and _near(scene, "enemy", 2.5))
    ),
}
