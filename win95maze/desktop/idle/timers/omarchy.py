"""Omarchy's idle timers, and its own screensaver, which can't run beside the maze.

Omarchy 3 keeps its timers in hypridle. Omarchy 4 has no hypridle: its shell keeps them.
"""

import json
import shutil
from pathlib import Path

from win95maze.base.errors import BadInputError
from win95maze.desktop.config.files import read_text
from win95maze.desktop.idle.timers.daemons import hypridle_entries
from win95maze.desktop.idle.timers.timer import Action, Timer, command
from win95maze.desktop.programs import in_hyprland

_SHELL_FILE, _STATE = ".config/omarchy/shell.json", ".local/state/omarchy"
_DEFAULT_SECONDS = {"screensaver": 150, "lock": 300}


def has_shell() -> bool:
    """Whether this is Omarchy 4."""
    is_set_up = in_hyprland() and (Path.home() / _SHELL_FILE).exists()
    return is_set_up or bool(shutil.which("omarchy-shell"))


def timers() -> list[Timer]:
    seconds = _seconds_until("lock") if has_shell() and not stays_awake() else 0
    lock = Action(command("omarchy-system-lock"), locks=True)  # It turns the screen off too.
    return [Timer(seconds, "the screen locks", f"~/{_SHELL_FILE}", (lock,))] if seconds else []


def stays_awake() -> bool:
    """Whether the user has turned on Stay Awake, which stops the shell's timers."""
    return has_shell() and (Path.home() / _STATE / "indicators/stay-awake").exists()


def saver_is_on() -> bool:
    if (Path.home() / _STATE / "toggles/screensaver-off").exists():
        return False
    if has_shell():
        return _seconds_until("screensaver") > 0
    return any("omarchy-launch-screensaver" in entry.on_timeout for entry in hypridle_entries())


def _seconds_until(event: str) -> int:
    """One of the shell's timers. 0 is never."""
    path = Path.home() / _SHELL_FILE
    try:
        seconds = int(float(json.loads(read_text(path) or "{}").get("idle", {}).get(event, -1)))
    except (ValueError, TypeError, AttributeError, OverflowError, RecursionError) as error:
        raise BadInputError(f"can't tell from {path} when the screen locks: {error}") from None
    return _DEFAULT_SECONDS[event] if seconds < 0 else seconds
