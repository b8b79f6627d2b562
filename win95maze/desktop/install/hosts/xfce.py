"""Xfce's screensaver: a desktop entry like MATE's, chosen through xfconf."""

import shutil

from win95maze.desktop.config.stores import XfconfProperty, has_session_bus
from win95maze.desktop.idle.timers.desktops import (
    XFCE_DEFAULT_MINUTES,
    XFCE_DELAY,
    XFCE_SAVER,
    xfce_power,
)
from win95maze.desktop.install.hosts.mate import saver_entry_plan, saver_id, whole_minutes
from win95maze.desktop.install.plan import Change, Fault, Plan, Request
from win95maze.desktop.programs import current_desktops, running

_SINGLE_THEME = "2"


def plan(request: Request) -> Plan:
    settings = [
        Change(XfconfProperty(XFCE_SAVER, "/saver/themes/list", "strings"), saver_id(request)),
        Change(XfconfProperty(XFCE_SAVER, "/saver/mode", "int"), _SINGLE_THEME),
        Change(XfconfProperty(XFCE_SAVER, "/saver/enabled", "bool"), "true"),
        Change(XfconfProperty(XFCE_SAVER, "/saver/idle-activation/enabled", "bool"), "true"),
    ]
    if not (shutil.which("xfconf-query") and has_session_bus()):
        return saver_entry_plan(request, [])
    minutes, timers = XFCE_DELAY.number(XFCE_DEFAULT_MINUTES), xfce_power()
    if request.timeout:
        minutes = int(whole_minutes(request.timeout))
        settings.append(Change(XFCE_DELAY, str(minutes)))
    elif not request.last_timeout and any(timer.seconds <= 60 * minutes for timer in timers):
        # Never longer than it was, as this delay brings the lock too.
        minutes = max(1, min(minutes, request.timeout_before(timers) // 60))
        settings.append(Change(XFCE_DELAY, str(minutes)))
    result = saver_entry_plan(request, settings)
    result.wait, result.timers = 60 * minutes, timers
    if "xfce" in current_desktops() and shutil.which(XFCE_SAVER) and not running(XFCE_SAVER):
        remedy = "tick Screensaver in Session and Startup, and log in again"
        result.faults.append(Fault(f"{XFCE_SAVER} is not running", remedy))
    return result
