"""Windows that must be answered before anything else: a message box, and a file browser."""

import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal

import platformdirs

from win95maze.ui import canvas as paint
from win95maze.ui.gui import Gui
from win95maze.ui.lists import ROW_HEIGHT, list_box
from win95maze.ui.rect import Rect
from win95maze.ui.text_field import text_field
from win95maze.ui.widgets import BUTTON_SIZE, FIELD_HEIGHT, button, close_box, label_for, window

_WIDTH = 360
WARNING = """
    ......##......
    .....#yy#.....
    .....#yy#.....
    ....#yyyy#....
    ....#y##y#....
    ...#yy##yy#...
    ...#yy##yy#...
    ..#yyy##yyy#..
    ..#yyy##yyy#..
    .#yyyyyyyyyy#.
    .#yyyy##yyyy#.
    #yyyyy##yyyyy#
    #yyyyyyyyyyyy#
    .############.
"""
_INFORMATION = """
    ....######....
    ..##wwwwww##..
    .#wwww##wwww#.
    .#wwww##wwww#.
    #wwwwwwwwwwww#
    #wwww###wwwww#
    #wwwww##wwwww#
    #wwwww##wwwww#
    #wwwww##wwwww#
    #wwwww##wwwww#
    .#www####www#.
    .#wwwwwwwwww#.
    ..##wwwwww##..
    ....######....
"""
_ROWS = 14
_FOLDER = """
    ..sssss........
    .syyyyys.......
    sssssssssssss..
    swwwwwwwwwwws#.
    swyfyfyfyfyfs#.
    swfyfyfyfyfys#.
    swyfyfyfyfyfs#.
    swfyfyfyfyfys#.
    swyfyfyfyfyfs#.
    swfyfyfyfyfys#.
    sssssssssssss#.
    .#############.
"""
_DRIVE = """
    ssssssssssssss.
    swwwwwwwwwwwws#
    sfffffffffrffs#
    sfssssssssssfs#
    ssssssssssssss#
    .##############
"""
_FILE = "sssssss... swwwwwss.. swwwwwsws. swwwww#### " + "swwwwwwwf# " * 7 + "sffffffff# ##########"


def capitalised(message: str) -> str:
    """The message with a capital letter, unless it starts with a name such as a file's."""
    first = message.partition(" ")[0].replace("'", "")
    return message[0].upper() + message[1:] if first.isalpha() and first.islower() else message


def sentence(text: str) -> str:
    """The text with a capital, and a full stop unless it ends in a command."""
    return capitalised(text if text.endswith(".") or "sudo " in text else f"{text}.")


def message_box(
    gui: Gui, title: str, message: str, answers: Sequence[str] = ("OK",), sign: str = WARNING
) -> str:
    """A message box. Returns the answer, if any: Enter is the first, and Esc the last."""
    height = max(28, gui.canvas.height_of(message, _WIDTH - 70)) + 86
    frame = gui.area.centre(_WIDTH, min(height, gui.area.height))
    row, body = window(gui, frame, title).inset(5, 3).cut_bottom(BUTTON_SIZE[1], 12)
    icon, words = body.cut_left(28, 14)
    gui.canvas.icon(Rect(icon.x, icon.y, 28, 28), sign, zoom=2)
    gui.canvas.paragraph(words, message)
    answer = answers[-1] if close_box(gui, frame) else ""
    row = row.centre(len(answers) * (BUTTON_SIZE[0] + 6) - 6, row.height)
    for label in answers:
        place, row = row.cut_left(BUTTON_SIZE[0], 6)
        if button(gui, place, label, name=f"answer {label}"):
            answer = label
    return answer


class FileBrowser:
    def __init__(self, title: str, what: Literal["file", "folder"], start: Path | None) -> None:
        """Open at `start`, or else in the user's Pictures folder, or as near to it as exists."""
        self.closed = False
        self.choice: Path | None = None
        self._title = title
        self._what = what
        self._folder = Path()
        self._names: list[str] = []
        self._icons: list[str] = []
        self._row = -1
        self._just_entered = True
        self._typed = self._error = ""
        start = (start or platformdirs.user_pictures_path()).absolute()
        self._enter(next(filter(os.path.isdir, (start, *start.parents, Path.home())), start), start)

    def describe(self, gui: Gui) -> None:
        frame = gui.area.centre(420, _ROWS * ROW_HEIGHT + 102)
        top, rest = window(gui, frame, self._title).cut_top(FIELD_HEIGHT + 1, 6)
        bottom, listing = rest.cut_bottom(BUTTON_SIZE[1], 9)
        self.closed = close_box(gui, frame)

        if self._just_entered:
            gui.scrolls["files"], self._just_entered = self._row - _ROWS // 2, False
        self._row, double_clicked = list_box(
            gui, listing, "files", self._names, self._row, self._icons
        )
        if double_clicked or (gui.focus == "files" and self._row >= 0 and gui.take("enter")):
            self._open(self._folder / self._names[self._row])
        label, top = top.cut_left(48)
        up, field = top.cut_right(40, 6)
        label_for(gui, label, "look in", "Look in:")
        if sys.platform == "win32":
            drives, field = field.cut_right(48, 6)
            if button(gui, drives, "Drives"):
                self._list_drives()
        self._typed = text_field(gui, field, "look in", self._typed)
        if gui.focus == "look in" and gui.take("enter"):
            self._open(self._folder / os.path.expanduser(self._typed.strip(' "')))  # noqa: PTH111
        if button(gui, up, "Up") or (gui.focus == "files" and gui.take("backspace")):
            if sys.platform == "win32" and self._folder == self._folder.parent:
                self._list_drives()
            else:
                self._enter(self._folder.parent, self._folder)

        cancel, bottom = bottom.cut_right(BUTTON_SIZE[0], 6)
        accept, bottom = bottom.cut_right(BUTTON_SIZE[0], 6)
        gui.canvas.text(bottom, self._error, paint.MAROON)
        marked = self._folder / self._names[self._row] if self._row >= 0 else self._folder
        if self._what == "folder":
            if button(gui, accept, "Use Folder", default=True):
                self.choice, self.closed = marked, True
        elif button(gui, accept, "Open", default=True):
            self._open(marked)
        self.closed |= button(gui, cancel, "Cancel", name="cancel browsing")

    def _open(self, path: Path) -> None:
        if self._what == "file" and os.path.isfile(path):  # noqa: PTH113 (Path's can raise)
            self.choice, self.closed = path, True
        else:
            self._enter(Path(os.path.normpath(path)))

    def _list_drives(self) -> None:
        """A drive's name is a whole path, so joining it to any folder gives the drive."""
        import psutil

        self._names = [drive.mountpoint for drive in psutil.disk_partitions(all=True)]
        self._icons, self._row = [_DRIVE] * len(self._names), 0 if self._names else -1
        self._folder, self._typed, self._error = Path(self._folder.anchor), "", ""
        self._just_entered = True

    def _enter(self, folder: Path, marked: Path | None = None) -> None:
        self._folder, self._typed, self._error = folder, str(folder), ""
        self._just_entered = True
        try:
            with os.scandir(folder) as found:
                entries = [(_is_file(entry), entry.name) for entry in found if entry.name[0] != "."]
        except OSError as error:
            entries, self._error = [], f"{error.strerror}."
        entries = [entry for entry in entries if self._what == "file" or not entry[0]]
        entries.sort(key=lambda entry: (entry[0], entry[1].casefold()))
        self._names = [name for _, name in entries]
        self._icons = [_FILE if is_file else _FOLDER for is_file, _ in entries]
        shown = marked and marked.parent == folder and marked.name in self._names
        self._row = self._names.index(marked.name) if marked and shown else -1


def _is_file(entry: os.DirEntry[str]) -> bool:
    try:
        return not entry.is_dir()
    except OSError:  # A link that leads in a circle, or somewhere forbidden.
        return True


class Modal:
    """The message box or file browser, if any, that is open over the rest of the interface."""

    def __init__(self, gui: Gui, title: str) -> None:
        self.message = ""
        self._gui, self._title = gui, title
        self._browsing: tuple[FileBrowser, Callable[[Path], object]] | None = None
        self._focus_after, self._sign = "", WARNING
        self._on_yes: Callable[[], object] | None = None

    @property
    def is_open(self) -> bool:
        return bool(self.message or self._browsing)

    def tell(self, message: str, focus_after: str = "") -> None:
        """Show a message. The widget named `focus_after` gets the focus when it closes."""
        self.message, self._focus_after = message, focus_after
        self._on_yes, self._sign = None, WARNING

    def inform(self, message: str, focus_after: str = "") -> None:
        """The same, for good news."""
        self.tell(message, focus_after)
        self._sign = _INFORMATION

    def ask(self, question: str, on_yes: Callable[[], object], focus_after: str = "") -> None:
        self.tell(question, focus_after)
        self._on_yes = on_yes

    def browse(
        self, browser: FileBrowser, use: Callable[[Path], object], focus_after: str = ""
    ) -> None:
        """Open a file browser, and call `use` with the path if one is chosen."""
        self._browsing, self._focus_after = (browser, use), focus_after

    def describe(self) -> None:
        """Call this last, after describing the rest inside `gui.blocked(modal.is_open)`."""
        if self.message:
            answers = ("Yes", "No") if self._on_yes else ("OK",)
            if answer := message_box(self._gui, self._title, self.message, answers, self._sign):
                self.message, self._gui.focus = "", self._focus_after
                if self._on_yes and answer == "Yes":
                    self._on_yes()
        elif self._browsing:
            browser, use = self._browsing
            browser.describe(self._gui)
            if browser.closed:
                self._browsing, self._gui.focus = None, self._focus_after
            if browser.choice:
                use(browser.choice)
