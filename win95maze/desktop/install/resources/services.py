"""The idle watcher and the wallpaper as processes, so that an install needs no new login."""

import subprocess
import time
from typing import ClassVar

import msgspec

from win95maze.base.errors import MachineError
from win95maze.desktop.idle import instance
from win95maze.desktop.programs import output_of, user_id

_WAIT_SECONDS = 60


class Service(msgspec.Struct, frozen=True):
    """A process that runs in the background."""

    name: ClassVar[str]

    def describe(self, old: str | None, new: str | None) -> str:
        return f"{'start' if old is None else 'stop' if new is None else 'restart'} {self.name}"


class Watcher(Service, frozen=True, tag="watcher"):
    """Our idle watcher. Its value is its timeout in seconds, if it is running."""

    name = "the idle watcher"
    launcher: str

    def read(self) -> str | None:
        found = instance.find()
        return str(found.timeout) if found else None

    def write(self, value: str | None) -> None:
        instance.stop()
        if value is None:
            instance.remove_lock_file()
        elif not _start(instance.WATCHER, self.launcher, "watch", "--timeout", value):
            raise MachineError("the idle watcher didn't start; run win95maze watch to see why")


class RunningWallpaper(Service, frozen=True, tag="wallpaper"):
    """The live wallpaper. Its value is `running`, if it is."""

    name = "the wallpaper"
    launcher: str

    def read(self) -> str | None:
        return "running" if instance.find(instance.WALLPAPER) else None

    def write(self, value: str | None) -> None:
        instance.stop(instance.WALLPAPER)
        if value is None:
            instance.remove_lock_file(instance.WALLPAPER)
        elif not _start(instance.WALLPAPER, self.launcher, "--wallpaper"):
            raise MachineError("the wallpaper didn't start; run win95maze --wallpaper to see why")


class LaunchAgent(Service, frozen=True, tag="launch-agent"):
    """A job of macOS's launchd. Its value is `loaded`, if it is."""

    name = "the idle watcher"
    label: str
    plist: str

    def read(self) -> str | None:
        try:
            output_of("launchctl", "print", f"{_domain()}/{self.label}")
        except MachineError:
            return None
        return "loaded"

    def write(self, value: str | None) -> None:
        if self.read():
            output_of("launchctl", "bootout", f"{_domain()}/{self.label}")
        deadline = time.monotonic() + _WAIT_SECONDS
        while self.read() and time.monotonic() < deadline:  # It returns before the job has gone.
            time.sleep(0.1)
        if value is not None:
            output_of("launchctl", "bootstrap", _domain(), self.plist)


def _start(role: str, *command: str) -> bool:
    """Start a program that outlives us, and return whether `instance` now finds it."""
    process = subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        cwd="/",
        start_new_session=True,
    )
    deadline = time.monotonic() + _WAIT_SECONDS
    while instance.find(role) is None:
        if process.poll() is not None or time.monotonic() > deadline:
            process.kill()
            return False
        time.sleep(0.05)
    return True


def _domain() -> str:
    return f"gui/{user_id()}"
