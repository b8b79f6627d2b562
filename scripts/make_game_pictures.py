"""Draw a picture of each game into docs/pictures/. Run it with the project's Python."""

import math
from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from win95maze.maze.grid import DIRECTIONS
from win95maze.modes.games import GAMES
from win95maze.modes.setup import Setup
from win95maze.play.frames import frames_of_game
from win95maze.play.sitting import Sitting
from win95maze.settings.schema import Settings
from win95maze.sim.playback import Playback
from win95maze.sim.props import cell_of
from win95maze.sim.scene import Scene

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
_SETTINGS = Settings(resolution=(1280, 720), size=(8, 8), enemy=True)


def main() -> None:
    for name, is_photogenic in _WANTED.items():
        seed, time = _first_moment(name, is_photogenic)
        [frame] = frames_of_game(_autoplay(name, seed), [time])
        path = PICTURES / f"game-{name}.jpg"
        frame.reduce(2).save(path, quality=85, subsampling=0, optimize=True)
        print(f"{path.stat().st_size // 1000:6} kB  {path.name}")


def _autoplay(name: str, seed: int) -> Sitting:
    return Sitting.begin(GAMES[name], Setup.of(replace(_SETTINGS, seed=seed)), on_autopilot=True)


def _first_moment(name: str, is_photogenic: Callable[[Scene], bool]) -> tuple[int, float]:
    for seed in range(1, 500):
        playback = Playback(_autoplay(name, seed))
        for time in (tenths / 10 for tenths in range(20, 600)):
            playback.seek(time)
            if not playback.mode.outcome and is_photogenic(playback.scene()):
                return seed, time
    raise SystemExit(f"found no moment of {name} worth a picture")


def _corridor(scene: Scene) -> list[tuple[int, int]]:
    """The cells straight ahead, or none unless the player is looking along them."""
    pose = scene.pose
    if abs((pose.heading + 45) % 90 - 45) > 8:
        return []
    way, cells = DIRECTIONS[round(pose.heading / 90) % 4], [(int(pose.x), int(pose.y))]
    while scene.maze.is_open(cells[-1], way):
        cells.append(way.step(cells[-1]))
    return cells[1:]


def _solid_ahead(scene: Scene, steps: int) -> bool:
    return any(cell_of(solid) in _corridor(scene)[steps - 1 : steps] for solid in scene.solids)


def _exit_ahead(scene: Scene, least: int, most: int) -> bool:
    return scene.maze.goals[0] in _corridor(scene)[least - 1 : most]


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

if __name__ == "__main__":
    main()
