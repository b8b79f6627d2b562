"""Running other programs, and finding which ones are running."""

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
"""Wayland lockers that announce nothing, so that the only sign of a lock is their process."""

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
    return [words for pid in _pids() if (words := _command_line(pid, [name]))]


class ProcessWatcher:
    """Says whether one of some programs is running. Only new processes are read, so it is cheap."""

    def __init__(self, names: Sequence[str]) -> None:
        self._names = names
        self._seen: set[int] = set()
        self._to_reread: set[int] = set()

    def any_running(self) -> bool:
        present = set(_pids())
        new, self._seen = present - self._seen, present
        found = {pid for pid in new | self._to_reread if _command_line(pid, self._names)}
        self._to_reread = new | found  # A new one may be about to exec another program.
        return bool(found)


def _pids() -> list[int]:
    if sys.platform != "linux":  # Every program that we look for is Linux's.
        return []
    import psutil

    return psutil.pids()


def _command_line(pid: int, names: Sequence[str]) -> list[str]:
    """A process's command line, if it has one of these names and reads our files. Otherwise []."""
    import psutil

    with contextlib.suppress(psutil.Error):  # It has just ended.
        process = psutil.Process(pid)
        words = process.cmdline()
        if words and Path(words[0]).name in names:
            environment = process.as_dict(["environ"])["environ"]  # A locker's is private: None.
            same_home = environment is None or environment.get("HOME") == str(Path.home())
            if same_home and process.username() == psutil.Process().username():
                return words
    return []


def user_id() -> int:
    if sys.platform == "win32":
        raise MachineError("that host is not for Windows; leave out --host")
    return os.getuid()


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
