"""Finding a moment that is worth a picture."""

from collections.abc import Callable

from win95maze.engine.maze.grid import DIRECTIONS, Cell
from win95maze.engine.sim.mode import Mode, Playback
from win95maze.engine.sim.scene import Scene

_SEEDS = 5000


def first_moment(
    begin: Callable[[int], Mode],
    is_photogenic: Callable[[Scene], bool],
    seconds: tuple[int, int],
    first_seed: int = 1,
) -> tuple[int, float]:
    """The first seed from `first_seed` on that has one between these times, and when."""
    for seed in range(first_seed, _SEEDS):
        playback = Playback(begin(seed))
        for tenths in range(10 * seconds[0], 10 * seconds[1]):
            playback.seek(tenths / 10)
            if not playback.mode.outcome and is_photogenic(playback.scene()):
                return seed, tenths / 10
    raise SystemExit("no seed has such a moment: ask for less")


def corridor(scene: Scene, askew: float = 0) -> list[Cell]:
    """The cells straight ahead, or none if the view is more degrees than this off their line."""
    pose = scene.pose
    if abs((pose.heading + 45) % 90 - 45) > askew:
        return []
    way, cells = DIRECTIONS[round(pose.heading / 90) % 4], [(int(pose.x), int(pose.y))]
    while scene.maze.is_open(cells[-1], way):
        cells.append(way.step(cells[-1]))
    return cells[1:]
