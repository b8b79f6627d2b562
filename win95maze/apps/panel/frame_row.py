"""The panel's two buttons for the photo frame: to start it, and to show hidden photos again."""

from win95maze.apps.panel.launcher import Launcher
from win95maze.base.errors import MazeError
from win95maze.media.photos.hidden import hidden_photos, unhide_all
from win95maze.settings.draft import Draft
from win95maze.ui.dialogs import Modal
from win95maze.ui.gui import Gui
from win95maze.ui.rect import Rect
from win95maze.ui.widgets import BUTTON_SIZE, button, group_box

HEIGHT = 2 * BUTTON_SIZE[1] + 32
_START, _UNHIDE = "Start Photo Frame", "Show Them Again"
_BUTTON_WIDTH = 112


class FrameRow:
    def __init__(self, gui: Gui, modal: Modal, draft: Draft) -> None:
        self._gui, self._modal, self._draft = gui, modal, draft
        self._launcher = Launcher("frame", keeps_night=True)

    def update(self) -> None:
        if failure := self._launcher.poll():
            self._modal.tell(failure, focus_after=_START)

    def describe(self, rect: Rect) -> None:
        gui, (words, is_listed) = self._gui, _about_hidden()
        upper, lower = group_box(gui, rect, "Photo frame").cut_top(BUTTON_SIZE[1], 4)
        start, upper = upper.cut_right(_BUTTON_WIDTH, 6)
        unhide, lower = lower.cut_top(BUTTON_SIZE[1])[0].cut_right(_BUTTON_WIDTH, 6)
        gui.canvas.text(upper, "Your photos on a screen that stays awake.")
        gui.canvas.text(lower, words)
        try:
            if button(gui, start, _START) and not self._launcher.running:
                self._launcher.start(self._draft.settings)
            if is_listed and button(gui, unhide, _UNHIDE):
                self._modal.ask("Show all the hidden photos again?", self._unhide, _START)
        except (MazeError, OSError) as error:
            self._modal.tell(str(error), focus_after=gui.focus)

    def close(self) -> None:
        self._launcher.close()

    def _unhide(self) -> None:
        try:
            unhide_all()
        except (MazeError, OSError) as error:
            self._modal.tell(str(error), focus_after=_UNHIDE)


def _about_hidden() -> tuple[str, bool]:
    """A sentence on the hidden photos, and whether there is a list to clear."""
    try:
        count = len(hidden_photos())
    except MazeError:
        return "The list of hidden photos can't be read.", True
    words = {0: "No photo is hidden.", 1: "1 photo is hidden."}
    return words.get(count, f"{count:,} photos are hidden."), count > 0
