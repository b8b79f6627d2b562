"""The control panel."""

import contextlib
import os
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

from PIL import Image

from win95maze.apps.panel.dialog import WINDOW_SIZE, SettingsDialog
from win95maze.desktop.display.headless import Headless
from win95maze.desktop.display.input import Key
from win95maze.settings.draft import Draft
from win95maze.ui.gui import Gui


def draw(folder: Path) -> None:
    with (
        tempfile.TemporaryDirectory() as scratch,
        # So that it doesn't show whether this machine has the maze installed.
        patch.dict(os.environ, XDG_DATA_HOME=scratch, XDG_CONFIG_HOME=scratch),
        Headless(WINDOW_SIZE) as screen,
    ):
        draft = Draft(Path(scratch, "config.toml"), {"seed": 3})
        dialog = SettingsDialog(screen, Gui(screen.gl), lambda: 1, draft)
        with contextlib.closing(dialog):
            while not dialog.preview.settled or dialog.first_page.installation.busy:
                dialog.update([], 0)
                time.sleep(0.05)
            dialog.update([Key("tab", True)], 1.05)
            dialog.draw(screen, screen.activate())
            picture = screen.read().quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=3)
    picture.save(folder / "settings.png", optimize=True)
