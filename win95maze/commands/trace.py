"""`win95maze trace`: the walk as JSON Lines."""

import argparse
import itertools
import json
import math

from win95maze.errors import BadInputError
from win95maze.modes.screensaver import Screensaver
from win95maze.settings.flags import add_settings
from win95maze.settings.load import load_settings
from win95maze.sim.playback import Playback
from win95maze.sim.scene import Scene

_DEFAULT_FPS = 60


def add_arguments(parser: argparse.ArgumentParser) -> None:
    length = parser.add_mutually_exclusive_group(required=True)
    length.add_argument("--seconds", type=float, metavar="N", help="stop after this long")
    length.add_argument("--rounds", type=int, metavar="N", help="stop when N mazes have ended")
    add_settings(parser, ("Maze", "Walk", "Display"))


def run(arguments: argparse.Namespace) -> None:
    settings = load_settings(arguments)
    if arguments.seconds is not None and not 0 <= arguments.seconds < math.inf:
        raise BadInputError(f"--seconds must be a number from 0 up, not {arguments.seconds:g}")
    if arguments.rounds is not None and arguments.rounds < 1:
        raise BadInputError(f"--rounds must be a whole number from 1 up, not {arguments.rounds}")
    seconds = math.inf if arguments.seconds is None else arguments.seconds
    playback = Playback(Screensaver(settings))
    for sample in itertools.count():
        time = sample / (settings.fps or _DEFAULT_FPS)
        if time > seconds:
            return
        playback.seek(time)
        scene = playback.scene()
        if scene.round >= (arguments.rounds or math.inf):
            return
        print(json.dumps(_sample(time, scene)))


def _sample(time: float, scene: Scene) -> dict[str, object]:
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
