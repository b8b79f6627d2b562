"""The real screensaver on a fast clock, printing a line of JSON for each frame that matters.

    python -m benchmark.subject MAZES SECONDS_A_FRAME [OPTION ...]

With 0 seconds a frame it keeps the real clock.
"""

import argparse
import contextlib
import ctypes
import json
import sys
from collections.abc import Sequence
from unittest import mock

from win95maze.apps import loop, wallpaper
from win95maze.apps.saver import Saver
from win95maze.base.errors import refuse
from win95maze.base.folders import config_file
from win95maze.desktop.display.fullscreen import Fullscreen
from win95maze.desktop.display.input import InputEvent
from win95maze.desktop.display.library import glfw
from win95maze.settings.load import add_settings, load_settings

_KINDS = ("Texture", "Buffer", "VertexArray", "Framebuffer", "Renderbuffer", "Program")
_NAMES_A_MAZE = 32
_CENSUSES = 40


def count_gl_objects(highest_name: int) -> int:
    """Asked of the driver, so that an object that we have lost track of is counted too."""
    question = ctypes.CFUNCTYPE(ctypes.c_bool, ctypes.c_uint)
    askers = [question(glfw.get_proc_address(f"glIs{kind}")) for kind in _KINDS]
    return sum(sum(map(exists, range(1, highest_name))) for exists in askers)


class Watched(Saver):
    mazes = 0
    seconds_a_frame = 0.0
    reported = -1
    objects = 0

    def update(self, events: Sequence[InputEvent], elapsed: float) -> None:
        super().update(events, self.seconds_a_frame or elapsed)
        scene = self.walks[0].scene()
        if scene.round >= self.mazes:
            sys.exit()
        if not self.seconds_a_frame:
            print(json.dumps([scene.pose.x, scene.pose.y, scene.pose.state]), flush=True)
        elif scene.pose.state == "sinking" and scene.round > self.reported:
            self.reported = scene.round
            if scene.round % (self.mazes // _CENSUSES + 1) == 0:
                self.objects = count_gl_objects(1000 + _NAMES_A_MAZE * scene.round)
            print(json.dumps([scene.round, self.objects]), flush=True)


def main(words: list[str]) -> None:
    parser = argparse.ArgumentParser()
    add_settings(parser)
    parser.add_argument("--wallpaper", action="store_true")
    arguments = parser.parse_args(words[2:])
    settings = load_settings(arguments)
    Watched.mazes, Watched.seconds_a_frame = int(words[0]), float(words[1])
    if arguments.wallpaper:
        with mock.patch.object(wallpaper, "Saver", Watched):
            wallpaper.run(lambda: settings, config_file())
    else:
        with contextlib.closing(Fullscreen()) as host:
            loop.run(host, Watched(host, settings, refuse), settings.fps)


if __name__ == "__main__":
    main(sys.argv[1:])
