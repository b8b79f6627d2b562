"""The other programs that installing runs, or looks for."""

import contextlib
import itertools
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import IO

from win95maze.base.errors import MachineError

LOCKERS = ("swaylock", "hyprlock", "gtklock", "waylock")
"""Wayland's lockers that tell nobody when they are up, and run only while they are."""

NO_CONSOLE: int = getattr(subprocess, "CREATE_NO_WINDOW", 0)
"""Keeps Windows from opening a console for a program that we run."""

_WAIT_SECONDS = 120


def output_of(*words: object, **variables: str) -> str:
    """Run a program and return what it printed. Raise MachineError if it fails."""
    command = [str(word) for word in words]
    env = {**os.environ, "LANGUAGE": "C", **variables}  # Some answers are parsed.
    # Files, because a service that the program starts could hold a pipe open for ever.
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        try:
            status = subprocess.call(
                command,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=errors,
                env=env,
                timeout=_WAIT_SECONDS,
                creationflags=NO_CONSOLE,
            )
        except OSError as error:
            raise MachineError(f"can't run {command[0]}: {error.strerror}") from None
        except subprocess.TimeoutExpired:
            raise MachineError(f"{command[0]} gave no answer in {_WAIT_SECONDS} seconds") from None
        if status:
            cause = _text_in(errors).rpartition("\n")[2] or f"status {status}"
            raise MachineError(f"{command[0]} failed: {cause}")
        return _text_in(output)


def running(name: str) -> list[str]:
    """The command line of this user's process of that name, or an empty list."""
    return next(iter(all_running(name)), [])


def all_running(name: str) -> list[list[str]]:
    """The command line of each of this user's processes of that name."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):  # It has just ended.
            words = os.fsdecode((process / "cmdline").read_bytes()).rstrip("\0").split("\0")
            if Path(words[0]).name == name and _reads_our_files(process):
                found.append(words)
    return found


class Lookout:
    """Asks again and again whether one of some programs is running, reading only new processes."""

    def __init__(self, names: Sequence[str]) -> None:
        self._names = names
        self._known: set[str] = set()
        self._young: set[str] = set()
        self._found: set[str] = set()

    def sees_one(self) -> bool:
        present = set(os.listdir("/proc"))  # noqa: PTH208 (a Path for each would cost far more)
        new = present - self._known
        # A process is read twice: the first time, it may have been about to become another program.
        self._found = set(filter(self._is_one, new | self._young | self._found))
        self._known, self._young = present, new
        return bool(self._found)

    def _is_one(self, number: str) -> bool:
        process = Path("/proc", number)
        try:  # A process that has ended but is not yet reaped has an empty command line.
            program = os.fsdecode((process / "cmdline").read_bytes().partition(b"\0")[0])
            return program.rpartition("/")[2] in self._names and _reads_our_files(process)
        except OSError:
            return False


def user_id() -> int:
    if sys.platform == "win32":
        raise MachineError("that host is not for Windows; leave out --host")
    return os.getuid()


def _reads_our_files(process: Path) -> bool:
    if process.stat().st_uid != user_id():
        return False
    try:
        variables = (process / "environ").read_bytes().split(b"\0")
    except PermissionError:  # Lockers keep theirs private.
        return True
    return b"HOME=" + os.fsencode(Path.home()) in variables


def _text_in(file: IO[bytes]) -> str:
    file.seek(0)
    return file.read().decode(errors="replace").strip()


def current_desktops() -> list[str]:
    return os.environ.get("XDG_CURRENT_DESKTOP", "").lower().split(":")


def in_hyprland() -> bool:
    return "hyprland" in current_desktops() or "HYPRLAND_INSTANCE_SIGNATURE" in os.environ


def value_after(words: Sequence[str], *flags: str) -> str | None:
    """What follows one of these flags on a command line."""
    return next((value for flag, value in itertools.pairwise(words) if flag in flags), None)
