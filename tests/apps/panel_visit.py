"""Working the control panel, on real GL with no window."""

import tomllib

from tests.rigs.waiting import wait_for
from tests.ui.user_input import click, keys, typing
from win95maze.apps.panel.dialog import SettingsDialog
from win95maze.apps.panel.option_pages import PAGES
from win95maze.settings.draft import Draft
from win95maze.settings.schema import OPTIONS
from win95maze.ui.gui import Gui

GLASS = (50, 50, 505, 390)


class Visit:
    def __init__(self, screen, path):
        self.screen, self.path, self.gui = screen, path, Gui(screen.gl)
        self.draft = Draft(path, {})
        self.dialog = SettingsDialog(screen, self.gui, lambda: 1, self.draft)
        self.preview = self.dialog.preview
        self.page = self.dialog.first_page
        self.do([])
        self.dialog.update([], 1.5)  # The walls rise.

    def do(self, events):
        """Give the input, and wait for the preview with its clock stopped."""
        self.dialog.update(events, 0)
        if not self.preview.settled:
            self.preview.check_again()
        wait_for(self.is_settled, "the preview")

    def is_settled(self):
        self.dialog.update([], 0)
        return self.preview.settled and not self.page.installation.busy

    def go_to(self, name):
        for _ in OPTIONS:
            if name in self.gui.places:
                return self.do(click(self.gui, self.gui.places[name], 0.05))
            if "game" in self.gui.places and name in PAGES["Games"]:
                self.dialog.option_pages.reveal(name)
                self.do([])
            else:
                self.do(keys("control+tab"))
        raise AssertionError(f"no tab has {name}")

    def enter(self, name, text):
        self.go_to(name)
        self.do(keys("control+a", "delete") + typing(str(text)))

    def choose(self, name, first_letter):
        self.go_to(name)
        self.do(typing(first_letter) + keys("enter"))

    def press(self, name):
        self.do(click(self.gui, self.gui.places[name]))

    def pick(self, label):
        [cell] = (cell for scene, cell in self.page.picker.cells.items() if scene.label == label)
        self.do(click(self.gui, cell))

    def picture(self):
        self.dialog.draw(self.screen, self.screen.activate())
        return self.screen.read()

    def view(self):
        return self.picture().crop(GLASS)

    def saved(self):
        assert self.dialog.finished
        return self.written()

    def written(self):
        return tomllib.loads(self.path.read_text(encoding="utf-8"))
