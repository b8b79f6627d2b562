"""`win95maze trace`: the walk as JSON Lines."""

import argparse
import itertools
import json
import math
from collections.abc import Iterable, Iterator

from win95maze.base.errors import BadInputError
from win95maze.base.log import warn
from win95maze.engine.sim.mode import Mode, Playback
from win95maze.engine.sim.scene import Scene
from win95maze.engine.theme.look import Look
from win95maze.media.look import load_photos, load_themes
from win95maze.modes.screensaver.screensaver import Screensaver
from win95maze.settings.kinds import decimal
from win95maze.settings.load import add_settings, flags_given, load_settings
from win95maze.settings.schema import Settings

_DEFAULT_FPS = 60
_Sample = dict[str, object]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    length = parser.add_mutually_exclusive_group()
    length.add_argument("--seconds", type=decimal, metavar="N", help="stop after this long")
    length.add_argument("--rounds", type=int, metavar="N", help="stop when N mazes have ended")
    parser.add_argument("--mode", metavar="GAME", help="trace this game's autopilot to the end")
    parser.add_argument("--daily", action="store_true", help="with --mode, take today's maze")
    add_settings(
        parser,
        "preset",
        "size",
        "seed",
        "maze",
        "walker",
        "turns",
        "speed",
        fps=f"the lines printed for each second of the walk (default: {_DEFAULT_FPS})",
    )


def run(arguments: argparse.Namespace) -> None:
    settings = load_settings(arguments)
    if arguments.daily and arguments.mode is None:
        raise BadInputError("each game has its own daily maze: name one with --mode")
    if arguments.seconds is None and arguments.rounds is None and arguments.mode is None:
        raise BadInputError("say when to stop, with --seconds N or --rounds N")
    if arguments.seconds is not None and not 0 <= arguments.seconds < math.inf:
        raise BadInputError(f"--seconds must be a number from 0 up, not {arguments.seconds:g}")
    if arguments.rounds is not None and arguments.rounds < 1:
        raise BadInputError(f"--rounds must be a whole number from 1 up, not {arguments.rounds}")
    seconds = math.inf if arguments.seconds is None else arguments.seconds
    steps = (sample / (settings.fps or _DEFAULT_FPS) for sample in itertools.count())
    times = itertools.takewhile(lambda time: time <= seconds, steps)
    if arguments.mode is None:
        screensaver = Screensaver(settings, look=_look_of_walk(settings))
        warn(*screensaver.mazes.warnings)
        samples = _of_screensaver(screensaver, times, arguments.rounds or math.inf)
    else:
        from win95maze.modes.games.choosing import chosen_game, on_autopilot

        rules, setup = chosen_game(
            arguments.mode, settings, flags_given(arguments), arguments.daily
        )
        warn(*setup.warnings)
        games = itertools.islice(on_autopilot(rules, setup), arguments.rounds or 1)
        samples = _of_games(games, times)
    for sample in samples:
        print(json.dumps(sample))


def _look_of_walk(settings: Settings) -> Look:
    """As much of the look as changes the walk: which mazes have a sky, and the tour's photos."""
    photos = load_photos(settings, warn) if settings.walker == "tour" else None
    return Look(load_themes(settings, warn), photos=photos)


def _of_screensaver(mode: Mode, times: Iterator[float], rounds: float) -> Iterator[_Sample]:
    playback = Playback(mode)
    for time in times:
        playback.seek(time)
        scene = playback.scene()
        if scene.round >= rounds:
            return
        yield _sample(time, scene)


def _of_games(games: Iterable[Mode], times: Iterator[float]) -> Iterator[_Sample]:
    """The samples of each game as a round. Its last has the outcome, or None if time ran out."""
    time: float | None = next(times)
    for number, game in enumerate(games):
        playback, began = Playback(game), time or 0.0
        while time is not None:
            playback.seek(time - began)
            sample, time = _sample(time, playback.scene()) | {"round": number}, next(times, None)
            if game.outcome or time is None:
                yield sample | {"outcome": game.outcome}
                break
            yield sample


def _sample(time: float, scene: Scene) -> _Sample:
    pose = scene.pose
    return {
        "t": round(time, 6),
        "round": scene.round,
        "state": pose.state,
        "x": round(pose.x, 6),
        "y": round(pose.y, 6),
        "heading": round(float(pose.heading), 4) % 360,
        "roll": round(pose.roll, 4) % 360,
    }
