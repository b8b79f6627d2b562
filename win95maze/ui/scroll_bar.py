"""The scroll bar of a list."""

from win95maze.desktop.display.input import Pointer, Wheel
from win95maze.ui import canvas as paint
from win95maze.ui.canvas import Canvas
from win95maze.ui.gui import Gui
from win95maze.ui.rect import Rect

BAR_WIDTH = 16
DOWN = "####### .#####. ..###.. ...#..."
_UP = "...#... ..###.. .#####. #######"


class ScrollBar:
    """Scrolls a list of `rows`, of which so many are `shown`. It takes no room if they all are."""

    def __init__(self, gui: Gui, rect: Rect, name: str, rows: int, shown: int) -> None:
        self._gui, self._name, self._rows, self.shown = gui, name, rows, shown
        self._hidden = max(0, rows - shown)
        bar, self.view = rect.cut_right(BAR_WIDTH if self._hidden else 0)
        self._up, track = bar.cut_top(BAR_WIDTH)
        self._down, self._track = track.cut_bottom(BAR_WIDTH)

    @property
    def first(self) -> int:
        """The first row that shows."""
        return max(0, min(self._gui.scrolls.get(self._name, 0), self._hidden))

    def reveal(self, row: int) -> None:
        self._gui.scrolls[self._name] = max(row - self.shown + 1, min(self.first, row))

    def scroll(self) -> None:
        """Follow the wheel and the mouse."""
        gui, first = self._gui, self.first
        if not self._hidden:
            return
        gui.held("scroll thumb", self._thumb)
        if isinstance(gui.event, Wheel):
            first -= round(min(3, self.shown) * gui.event.notches)
        elif gui.grab == "scroll thumb" and isinstance(gui.event, Pointer):
            track, thumb = self._track, self._thumb.height
            share = (gui.pointer[1] - track.y - thumb / 2) / max(1, track.height - thumb)
            first = round(share * self._hidden)
        elif gui.grab != "scroll thumb":
            page = self.shown if gui.pointer[1] > self._thumb.y else -self.shown
            for part, step in ((self._up, -1), (self._down, 1), (self._track, page)):
                if gui.pressed(part):
                    gui.grab, first = "scroll bar", first + step
        gui.scrolls[self._name] = first

    def draw(self, canvas: Canvas) -> None:
        if self._hidden:
            canvas.fill(self._track, paint.LIGHT)
            canvas.bevel(self._thumb, paint.WINDOW)
            for rect, art in ((self._up, _UP), (self._down, DOWN)):
                held = self._gui.grab == "scroll bar" and rect.holds(*self._gui.pointer)
                arrow_button(canvas, rect, art, held)

    @property
    def _thumb(self) -> Rect:
        track = self._track
        height = max(8, track.height * self.shown // self._rows)
        top = track.y + (track.height - height) * self.first // self._hidden
        return Rect(track.x, top, track.width, height)


def arrow_button(canvas: Canvas, rect: Rect, art: str, held: bool) -> None:
    canvas.bevel(rect, paint.PRESSED if held else paint.WINDOW)
    canvas.icon(rect.moved(held, held), art)
