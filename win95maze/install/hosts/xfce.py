"""Xfce's screensaver: a desktop entry like MATE's, chosen through xfconf."""

import shutil

from win95maze.install.hosts.mate import saver_entry_plan, saver_id, whole_minutes
from win95maze.install.places.settings import XfconfProperty, has_session_bus
from win95maze.install.plan import Change, Plan, Request

_DAEMON = "xfce4-screensaver"  # Its channel has the same name.
_SINGLE_THEME = "2"


def plan(request: Request) -> Plan:
    settings = [
        Change(XfconfProperty(_DAEMON, "/saver/themes/list", "strings"), saver_id(request)),
        Change(XfconfProperty(_DAEMON, "/saver/mode", "int"), _SINGLE_THEME),
        Change(XfconfProperty(_DAEMON, "/saver/enabled", "bool"), "true"),
        Change(XfconfProperty(_DAEMON, "/saver/idle-activation/enabled", "bool"), "true"),
    ]
    if request.timeout:
        delay = XfconfProperty(_DAEMON, "/saver/idle-activation/delay", "int")
        settings.append(Change(delay, whole_minutes(request.timeout)))
    reachable = shutil.which("xfconf-query") and has_session_bus()
    return saver_entry_plan(request, _DAEMON, settings if reachable else [])
