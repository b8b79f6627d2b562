"""The Request that a host's module is given, and the Plan that it returns."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import msgspec

from win95maze.base.errors import MazeError
from win95maze.base.folders import data_folder
from win95maze.install.idle.watcher import DEFAULT_TIMEOUT
from win95maze.install.places import Place
from win95maze.install.places.files import SharedFile, naming, read_text
from win95maze.install.text.block import with_block

NOT_A_LOCK = "The maze is an ordinary window here: it does not lock the screen."


class Request(msgspec.Struct, frozen=True):
    host: str
    python: str
    """The interpreter that has win95maze."""
    timeout: int | None = None
    """The wait in seconds, if it is given now. Otherwise a host with one of its own keeps that."""
    last_timeout: int | None = None
    """The latest wait that was given, now or in an earlier install."""

    @property
    def folder(self) -> Path:
        return folder_of(self.host)

    def timeout_before(self, events: Iterable[int]) -> int:
        """The wait that the user gave, or else one at most half of the earliest of these timers."""
        # A timer of under a minute is no lock: it dims, or blanks a screen that is locked already.
        halfway = (seconds // 2 for seconds in events if seconds >= 60)
        return self.last_timeout or min([DEFAULT_TIMEOUT, *halfway])


class Change(msgspec.Struct, frozen=True):
    """The value that a place should hold."""

    place: Place
    value: str


class Fault(msgspec.Struct, frozen=True):
    """Something in the way that only the user can mend."""

    cause: str
    remedy: str = ""

    @classmethod
    def of(cls, error: MazeError) -> "Fault":
        return cls(str(error))  # Our errors name their own remedies.

    def describe(self) -> str:
        text = f"{self.cause}\nTo mend it, {self.remedy}" if self.remedy else self.cause
        return "  ! " + text.replace("\n", "\n    ")


class Plan(msgspec.Struct, kw_only=True):
    changes: list[Change]
    """In the order of doing them. The first makes the program that the host runs."""
    trial: str
    """A command that shows the screensaver now."""
    faults: list[Fault] = []
    notes: list[str] = []
    by_root: list[str] = []
    """Files that the user may be asked to make as root, and so must remove as root."""


class Host(msgspec.Struct, frozen=True):
    """A program of the system's that starts a screensaver, and how to plan an install for it."""

    plan: Callable[[Request], Plan]
    on_windows: bool = False
    """It exists only on Windows, where no other host does."""
    shows_failures: bool = False
    """A saver that won't start brings up a message box each time, and not just a black screen."""


def block_in(path: Path, lines: Sequence[str], stock: Path | None = None) -> Change:
    """The change that puts our lines in a user's file. A new file starts as a copy of `stock`."""
    text = read_text(path)
    if text is None and stock:
        text = read_text(stock)
    with naming(path):
        return Change(SharedFile(str(path)), with_block(text or "", lines))


def not_installed(program: str) -> Fault:
    return Fault(f"{program} is not installed", "install it from your system's packages")


def folder_of(host: str) -> Path:
    """Where a host's record and launcher are kept."""
    return data_folder().absolute() / "install" / host
