"""Draws scenes as a GPU is asked to, whatever the driver is, and reports on them as JSON.

    python driver_probe.py SCENES

SCENES is a JSON object of names and settings. A scene may also have a `game`, or a `model` for its
solids, which is the text of an OBJ file that may use the material `paint`. This is a program of its
own, since a driver is chosen as a process starts, and may crash it.
"""

import json
import sys
import tempfile
import zlib
from pathlib import Path
from unittest import mock

from PIL import Image

from win95maze.apps import stage
from win95maze.apps.export.frames import frames_of, frames_of_game
from win95maze.desktop.display.headless import Headless
from win95maze.engine.render import shaders
from win95maze.modes.games.session import GameSession
from win95maze.modes.games.setup import Setup
from win95maze.modes.games.table import GAMES
from win95maze.modes.screensaver.screensaver import Screensaver
from win95maze.settings.load import combine

TIMES = (0.2, 0.8, 2, 3, 4, 5)
"""From walls that the camera can see over, to the walk."""


def frames(folder, game=None, model=None, **values):
    if model:
        values["solid_model"] = Path(folder, "model.obj")
        values["solid_model"].write_text(model)
        Path(folder, "model.mtl").write_text("newmtl paint\nmap_Kd model.png\n")
        Image.radial_gradient("L").save(Path(folder, "model.png"))
    settings = combine({"seed": 2, "resolution": (96, 54), **values})
    if not game:
        return frames_of(lambda look: Screensaver(settings, look=look), settings, TIMES)
    rules = GAMES[game]
    session = GameSession.begin(rules, Setup.of(rules.adapt(settings)), on_autopilot=True)
    return frames_of_game(session, TIMES)


def main(scenes):
    renderers, programs, features, thumbnails = set(), set(), set(), {}
    versions, checksums = set(), []
    read, source_of = Headless.read, shaders.source_of

    def checked_read(screen):
        picture, error = read(screen), screen.gl.error
        assert error == "GL_NO_ERROR", error
        renderers.add(screen.gl.info["GL_RENDERER"])
        versions.add(screen.gl.version_code)
        checksums.append(zlib.crc32(picture.tobytes()))
        return picture

    def noted_source(file, switched_on=frozenset(), **constants):
        programs.add(file.partition(".")[0])
        features.update(switched_on)
        return source_of(file, switched_on, **constants)

    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch.object(stage, "is_software", return_value=False),
        mock.patch.object(Headless, "read", checked_read),
        mock.patch.object(shaders, "source_of", noted_source),
    ):
        for name, values in scenes.items():
            print(f"Drawing {name}", file=sys.stderr, flush=True)
            pictures = frames(folder, **values)
            thumbnails[name] = [list(picture.reduce(18).tobytes()) for picture in pictures]
    found = {"renderers": renderers, "programs": programs, "features": features}
    found |= {"versions": versions, "checksums": checksums}
    print(json.dumps({**found, "thumbnails": thumbnails}, default=sorted))


if __name__ == "__main__":
    main(json.loads(sys.argv[1]))
