"""A desktop's idle timer, and ways of triggering its action."""

import subprocess
from collections.abc import Callable
from pathlib import Path

import msgspec


class Action(msgspec.Struct, frozen=True):
    """A request to the desktop to lock or turn off the screen, as one of its timers would."""

    run: Callable[[], object]
    delay: int = 0
    """The seconds by which it follows its timer."""
    locks: bool = False
    """It brings up a lock screen, and so is skipped if one is up. Others are safe to repeat."""
    undo: Callable[[], object] | None = None
    """What to run when the user is back."""


class Timer(msgspec.Struct, frozen=True):
    """Something that the desktop does by itself after a time with no input."""

    seconds: int
    event: str
    """Such as `the screen locks`."""
    where: str
    """Where the user can change it."""
    actions: tuple[Action, ...] = ()
    dims: bool = False
    """It only dims the screen, so the maze can still be seen."""
    on_battery: bool | None = None
    """Whether it runs only on battery or only on the mains. None is for both."""

    @property
    def longest_wait(self) -> int:
        """The longest wait that leaves time for the maze to be seen."""
        return max(1, self.seconds * 4 // 5 if self.dims else self.seconds // 2)

    def warning(self) -> str:
        """The control panel's warning for a wait that is longer than this timer."""
        return (
            f"After {in_minutes(self.seconds)} {self.event}, before the maze would start. "
            f"Shorten the wait, or lengthen that time in {self.where}."
        )


def in_minutes(seconds: int) -> str:
    return "1 minute" if seconds == 60 else f"{round(seconds / 60, 2):g} minutes"


def command(line: str) -> Callable[[], object]:
    """A function that starts a shell command, and doesn't wait for it."""
    # A locker must outlive us, and must not stay as our zombie, which `pgrep` takes for a locker.
    words = ["/bin/sh", "-c", '/bin/sh -c "$1" &', "sh", line]
    return lambda: subprocess.run(words, stdin=subprocess.DEVNULL, start_new_session=True)


def bus_call(name: str, path: str, method: str, *signature_and_body: object) -> Callable[[], None]:
    """A function that calls a method, given with its interface, on the session's D-Bus."""

    def call() -> None:
        from win95maze.desktop.idle.bus import Bus, address  # Only Linux has its library.

        interface, _, member = method.rpartition(".")
        bus = Bus("SESSION")
        bus.call(address(name, path, interface), member, *signature_and_body, start=True)
        bus.close()

    return call


def supplies() -> tuple[bool, ...]:
    """The values of `Timer.on_battery` that can apply to this machine."""
    return (False, True) if any(Path("/sys/class/power_supply").glob("BAT*")) else (False,)
