"""KDE Plasma, on X11 or Wayland, has no screensavers, so our idle watcher starts at login."""

import configparser
import contextlib
import re
from collections.abc import Callable
from pathlib import Path

from win95maze.base.folders import config_home
from win95maze.install.launcher import autostart
from win95maze.install.places.files import read_text
from win95maze.install.plan import Plan, Request, Timer
from win95maze.install.programs import current_desktops
from win95maze.install.watching import at_login, has_battery, watch_command, watcher_plan

_POWER_WHERE = "System Settings, under Power Management"
_DIM_AND_OFF = {"AC": (300, 600), "Battery": (120, 300)}
"""Plasma's own seconds, for a file that doesn't say."""


def plan(request: Request) -> Plan:
    sources = ["wayland", "x11"] if "kde" in current_desktops() else []
    result = watcher_plan(request, _timers(), "KDE Plasma", sources)
    return at_login(result, autostart("kde", watch_command(request, result), OnlyShowIn="KDE;"))


def _timers() -> list[Timer]:
    locker, power, plasma_5 = map(
        _read, ("kscreenlockerrc", "powerdevilrc", "powermanagementprofilesrc")
    )
    lock = locker("Daemon", "Autolock", 1) * locker("Daemon", "Timeout", 5) * 60
    timers = {Timer(round(lock), "the screen locks", "System Settings, under Screen Locking")}
    for profile in ("AC", "Battery") if has_battery() else ("AC",):
        dim, off = _DIM_AND_OFF[profile]
        usual = {
            "Dim": plasma_5(f"{profile}][DimDisplay", "idleTime", 1000 * dim) / 1000,
            "TurnOff": plasma_5(f"{profile}][DPMSControl", "idleTime", off),
        }
        for action, event in (("Dim", "the screen dims"), ("TurnOff", "the screen turns off")):
            group = f"{profile}][Display"
            seconds = power(group, f"{action}DisplayIdleTimeoutSec", usual[action])
            seconds *= power(group, f"{action}DisplayWhenIdle", 1)
            timers.add(Timer(round(seconds), event, _POWER_WHERE, dims=action == "Dim"))
    return sorted((timer for timer in timers if timer.seconds > 0), key=lambda timer: timer.seconds)


def _read(name: str) -> Callable[[str, str, float], float]:
    """A function from a group, a key and a default to the number in KDE's files of this name."""
    files = configparser.ConfigParser(strict=False, interpolation=None, allow_no_value=True)
    for folder in (Path("/etc/xdg"), config_home()):
        with contextlib.suppress(configparser.Error):  # It has kept the lines that it could read.
            files.read_string("[top]\n" + (read_text(folder / name) or "").replace("[$i]", ""))

    def number(group: str, key: str, default: float) -> float:
        text = (files.get(group, key, fallback="") or "").lower()
        if text in files.BOOLEAN_STATES:
            return files.BOOLEAN_STATES[text]
        return float(text) if re.fullmatch(r"-?\d{1,9}(\.\d+)?", text, re.ASCII) else default

    return number
