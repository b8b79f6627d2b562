"""Xfce's screensaver: a desktop entry like MATE's, chosen through xfconf."""

import shutil

from win95maze.install.hosts.mate import saver_entry_plan, saver_id, whole_minutes
from win95maze.install.places.settings import XfconfProperty, has_session_bus
from win95maze.install.plan import Change, Fault, Plan, Request, Timer
from win95maze.install.programs import current_desktops, running
from win95maze.install.watching import has_battery

_DAEMON = "xfce4-screensaver"  # Its channel has the same name.
_POWER = "xfce4-power-manager"
_SINGLE_THEME = "2"
_USUAL_MINUTES = 5


def plan(request: Request) -> Plan:
    settings = [
        Change(XfconfProperty(_DAEMON, "/saver/themes/list", "strings"), saver_id(request)),
        Change(XfconfProperty(_DAEMON, "/saver/mode", "int"), _SINGLE_THEME),
        Change(XfconfProperty(_DAEMON, "/saver/enabled", "bool"), "true"),
        Change(XfconfProperty(_DAEMON, "/saver/idle-activation/enabled", "bool"), "true"),
    ]
    if not (shutil.which("xfconf-query") and has_session_bus()):
        return saver_entry_plan(request, _DAEMON, [])
    delay, timers = XfconfProperty(_DAEMON, "/saver/idle-activation/delay", "int"), _timers()
    minutes = _number(delay, _USUAL_MINUTES)
    if request.timeout:
        minutes = int(whole_minutes(request.timeout))
        settings.append(Change(delay, str(minutes)))
    elif not request.last_timeout and any(timer.seconds <= 60 * minutes for timer in timers):
        # Never longer than it was, as this delay brings the lock too.
        minutes = max(1, min(minutes, request.timeout_before(timers) // 60))
        settings.append(Change(delay, str(minutes)))
    result = saver_entry_plan(request, _DAEMON, settings)
    result.wait, result.timers = 60 * minutes, timers
    if "xfce" in current_desktops() and shutil.which(_DAEMON) and not running(_DAEMON):
        remedy = "tick Screensaver in Session and Startup, and log in again"
        result.faults.append(Fault(f"{_DAEMON} is not running", remedy))
    return result


def _timers() -> list[Timer]:
    """Those of the power manager that the user has set. Its own defaults come after the saver's."""
    timers = []
    for supply in ("ac", "battery") if has_battery() else ("ac",):
        for name, event in (
            (f"blank-on-{supply}", "blanks"),
            (f"dpms-on-{supply}-sleep", "turns off"),
        ):
            if minutes := _number(XfconfProperty(_POWER, f"/{_POWER}/{name}", "int"), 0):
                timers.append(Timer(60 * minutes, f"the screen {event}", "Power Manager"))
    return timers


def _number(setting: XfconfProperty, usual: int) -> int:
    text = setting.read() or ""
    return int(text) if text.isdecimal() else usual
