"""The Request that a target's `plan` function is given, and the Plan that it returns."""

import shlex
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import msgspec

from win95maze.base.folders import data_folder
from win95maze.desktop.config.block import Block, with_block
from win95maze.desktop.config.files import errors_naming, read_text
from win95maze.desktop.idle.timers.timer import Timer
from win95maze.desktop.idle.watcher import DEFAULT_TIMEOUT
from win95maze.desktop.install import packaged
from win95maze.desktop.install.resources import Resource
from win95maze.desktop.install.resources.files import SharedFile

NOT_A_LOCK = "The maze does not lock the screen: your own lock still comes at its own time."


class Request(msgspec.Struct, frozen=True):
    target: str
    """A host's name, `wallpaper`, or `none` for the menu entry."""
    python: str
    """The interpreter that has win95maze."""
    timeout: int | None = None
    """This run's `--timeout` in seconds. Without it, a host with its own timeout keeps that."""
    last_timeout: int | None = None
    """The last `--timeout` that was given, in this run or an earlier one."""

    @property
    def is_packaged(self) -> bool:
        return self.python == packaged.PYTHON

    @property
    def folder(self) -> Path:
        return folder_of(self.target)

    @property
    def launcher(self) -> Path:
        """The script that the host runs. XScreenSaver finds our options XML by its name."""
        return self.folder / "win95maze"

    def timeout_before(self, timers: Iterable[Timer]) -> int:
        """The user's timeout, or else one short enough for the maze to show before these timers."""
        return self.last_timeout or min(
            [DEFAULT_TIMEOUT, *(timer.longest_wait for timer in timers)]
        )


class Change(msgspec.Struct, frozen=True):
    """The value that a resource should hold."""

    resource: Resource
    value: str


class Fault(msgspec.Struct, frozen=True):
    """A problem that the user has to mend, and how."""

    cause: str
    remedy: str = ""
    in_panel: str = ""
    """The control panel's wording of the cause and the remedy, if that differs."""
    as_root: tuple[tuple[str, ...], ...] = ()
    """The commands that mend it, if they need root."""
    install_for: str = ""
    """The target to install again, if that mends it."""

    @classmethod
    def mended_by_install(cls, cause: str, target: str, work: str = "") -> "Fault":
        remedy = f"run win95maze install --host {target}" + (f", to {work}" if work else "")
        return cls(cause, remedy, install_for=target)

    @property
    def root_command(self) -> str:
        return " && ".join(shlex.join(["sudo", *words]) for words in self.as_root)

    def describe(self) -> str:
        remedy = f"run this once:\n  {self.root_command}" if self.as_root else self.remedy
        text = f"{self.cause}\nTo mend it, {remedy}" if remedy else self.cause
        return "  ! " + text.replace("\n", "\n    ")


class Plan(msgspec.Struct, kw_only=True):
    changes: list[Change]
    """In the order of doing them. A file that comes first is the program that the host runs."""
    try_command: str
    """A command that shows the screensaver now."""
    wait: int | None = None
    """The idle seconds before the maze starts, if they are known."""
    timers: list[Timer] = []
    """The desktop's own idle timers, which should all come after `wait`."""
    faults: list[Fault] = []
    notes: list[str] = []
    status: list[str] = []
    """Notes that are true only at this moment. `doctor` prints these too."""
    by_root: list[str] = []
    """Files that the user may be asked to make as root, and so must remove as root."""

    def schedule(self, spell: Callable[[int], str] = "{} idle seconds".format) -> list[str]:
        """When the maze starts and what follows it, as sentences."""
        if self.wait is None:
            return []
        later = (timer for timer in self._distinct_timers() if timer.seconds > self.wait)
        then = ", and ".join(f"{timer.event} after {spell(timer.seconds)}" for timer in later)
        return [f"The maze starts after {spell(self.wait)}." + (f" Then {then}." if then else "")]

    def early_timer_faults(self) -> list[Fault]:
        """A fault for each timer that comes before the maze would."""
        return [
            Fault(
                f"{timer.event} after {timer.seconds} idle seconds, before the maze would start",
                f"run win95maze install --timeout {timer.longest_wait}, "
                f"or lengthen that time in {timer.where}",
                in_panel=timer.warning(),
            )
            for timer in self._distinct_timers()
            if self.wait and timer.seconds <= self.wait
        ]

    def _distinct_timers(self) -> list[Timer]:
        """The timers, soonest first, without the duplicates for a laptop's battery and mains."""
        distinct = {(timer.seconds, timer.event): timer for timer in self.timers}
        return sorted(distinct.values(), key=lambda timer: timer.seconds)


def block_change(
    path: Path, lines: Sequence[str], stock: Path | None = None, kind: Block = "block"
) -> Change:
    """The change that puts our lines in a user's file. A new file starts as a copy of `stock`."""
    text = read_text(path)
    if text is None and stock:
        text = read_text(stock)
    sign = "--" if path.suffix == ".lua" else "#"
    with errors_naming(path):
        return Change(SharedFile(str(path), kind), with_block(text or "", lines, kind, sign))


def not_installed(program: str) -> Fault:
    return Fault(f"{program} is not installed", "install it from your system's packages")


def folder_of(target: str) -> Path:
    """Where an install's record and launcher are kept."""
    return data_folder().absolute() / "install" / target
