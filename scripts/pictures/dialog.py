"""The settings dialog."""

import contextlib
import tempfile
import time
from pathlib import Path

from PIL import Image

from win95maze.apps.panel.dialog import WINDOW_SIZE, SettingsDialog
from win95maze.display.headless import Headless
from win95maze.display.input import Key
from win95maze.settings.draft import Draft
from win95maze.ui.gui import Gui


def draw(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch, Headless(WINDOW_SIZE) as screen:
        draft = Draft(Path(scratch, "config.toml"), {"seed": 3, "theme": "classic"})
        dialog = SettingsDialog(screen, Gui(screen.gl), lambda: 1, draft)
        with contextlib.closing(dialog):
            while not dialog.preview.settled:
                dialog.update([], 0)
                time.sleep(0.05)
            keys = ("right", "right", "tab", "tab", "tab")
            dialog.update([Key(name, True) for name in keys], 1.05)
            dialog.draw(screen, screen.activate())
            picture = screen.read().quantize(96, Image.Quantize.MAXCOVERAGE, kmeans=3)
    picture.save(folder / "settings.png", optimize=True)
