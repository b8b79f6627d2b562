"""Any other X11 desktop or window manager: our idle watcher starts at login."""

from win95maze.desktop.display.systems.xlib import Connection
from win95maze.desktop.idle.timers import of_other_x11
from win95maze.desktop.install.launcher import x11_profile_changes
from win95maze.desktop.install.plan import Fault, Plan, Request
from win95maze.desktop.install.watching import (
    add_before_start,
    watch_line,
    watcher_plan,
    with_autostart,
)
from win95maze.desktop.programs import current_desktops

_RUN_AUTOSTART = {
    *("budgie", "enlightenment", "gnome", "kde", "lxde", "lxqt"),
    *("mate", "pantheon", "unity", "x-cinnamon", "xfce"),
}
"""Desktops that are known to run autostart entries. A bare window manager doesn't."""


def plan(request: Request) -> Plan:
    result = watcher_plan(request, of_other_x11(), "an X11 desktop", ["x11"])
    if server := Connection.open():
        if server.saver_is_suspended() is None:
            remedy = "install libXRes (on Debian: libxres1)"
            result.faults.append(Fault("some video players won't hold the maze off", remedy))
        server.disconnect()
    with_autostart(request, result)
    if not runs_autostart():
        add_before_start(result, *x11_profile_changes([f"{watch_line(request, result)} &"]))
        result.notes.append(
            "If you log in with startx and your own ~/.xinitrc, source ~/.xprofile."
        )
    return result


def runs_autostart() -> bool:
    return not _RUN_AUTOSTART.isdisjoint(current_desktops())
