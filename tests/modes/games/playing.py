"""Playing games in tests: setting one up, and hands of various kinds."""

from itertools import pairwise
from random import Random

from win95maze.engine.sim.controls import NO_INPUT, Action, Controls
from win95maze.modes.games.session import GameSession
from win95maze.modes.games.setup import Setup
from win95maze.modes.games.table import GAMES
from win95maze.settings.schema import Settings

MOVES = [action for action in Action if action not in (Action.SWAP_PILOT, Action.AID)]


def start_session(name, seed=1, **options):
    return GameSession.begin(GAMES[name], Setup.of(Settings(seed=seed, **options)))


def begin(name, seed=1, **options):
    return start_session(name, seed, **options).game


def drawn(folder, *rows):
    path = folder / "maze.txt"
    path.write_text("\n".join(rows) + "\n")
    return path


def wait(game, ticks):
    for _ in range(ticks):
        game.tick(NO_INPUT)


def dawdle(cave, ticks):
    """Start the clock by walking into the wall that is south of the start, and let it run."""
    hold(cave, ticks, Action.DOWN)


def hold(game, ticks, *actions):
    for _ in range(ticks):
        game.tick(Controls(frozenset(actions)))


def tap(game, *actions):
    """Each in turn, with time for its move to end."""
    for action in actions:
        game.tick(Controls(tapped=(action,)))
        wait(game, 70)


def autoplay(game, until=lambda: False, ticks=60_000):
    for _ in range(ticks):
        if game.outcome or until():
            return game.outcome
        game.tick(game.autopilot())
    raise AssertionError("the autopilot never finished")


def mashing(seed):
    """Controls for ever, from someone who is not looking."""
    random = Random(seed)
    while True:
        held = frozenset(random.sample(MOVES, random.randrange(4)))
        mouse = [random.uniform(-90, 90) if random.random() < 0.3 else 0.0 for _ in range(3)]
        yield Controls(held, tuple(random.sample(MOVES, random.randrange(3))), *mouse)
        yield from [Controls(held)] * random.choice((0, 1, 5, 20, 60))


def pose_of(game):
    return game.scene(1.0).pose


def cell_of(game):
    return int(pose_of(game).x), int(pose_of(game).y)


def crosses_a_wall(maze, before, after):
    """Between two points less than a cell apart. Round a corner, both ways must be open."""
    (x0, y0), (x1, y1) = ((int(x), int(y)) for x, y in (before, after))
    assert max(abs(x1 - x0), abs(y1 - y0)) <= 1
    path = [(x0, y0), (x1, y0), (x1, y1), (x0, y1), (x0, y0)]
    return not all(map(maze.contains, path)) or any(
        here != there and there not in [way.step(here) for way in maze.ways(here)]
        for here, there in pairwise(path)
    )
