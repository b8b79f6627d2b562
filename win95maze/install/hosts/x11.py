"""Any other X11 desktop or window manager: our idle watcher starts at login."""

from win95maze.display.systems.xlib import Connection
from win95maze.install.launcher import in_x11_profile
from win95maze.install.plan import Fault, Plan, Request, Timer
from win95maze.install.programs import current_desktops, running, value_after
from win95maze.install.watching import at_login, catch_all_autostart, watch_line, watcher_plan

_RUN_AUTOSTART = {
    *("budgie", "enlightenment", "gnome", "kde", "lxde", "lxqt"),
    *("mate", "pantheon", "unity", "x-cinnamon", "xfce"),
}
"""Desktops that are known to run autostart entries. A bare window manager doesn't."""
_WHERE = "your power settings, or with xset"


def plan(request: Request) -> Plan:
    server = Connection.open()
    try:
        result = watcher_plan(request, _timers(server) if server else [], "an X11 desktop", ["x11"])
        if server and server.saver_is_suspended() is None:
            remedy = "install libXRes (on Debian: libxres1)"
            result.faults.append(Fault("some video players won't hold the maze off", remedy))
    finally:
        if server:
            server.disconnect()
    at_login(result, catch_all_autostart(request, result))
    if not runs_autostart():
        at_login(result, *in_x11_profile([f"{watch_line(request, result)} &"]))
        result.notes.append(
            "If you log in with startx and your own ~/.xinitrc, source ~/.xprofile."
        )
    return result


def runs_autostart() -> bool:
    return not _RUN_AUTOSTART.isdisjoint(current_desktops())


def _timers(server: Connection) -> list[Timer]:
    locker = running("xautolock")
    minutes = value_after(locker, "-time") or "10"
    timers = [
        Timer(server.blanking()[0], "the screen blanks or locks", _WHERE),
        Timer(server.power_down_seconds(), "the screen turns off", _WHERE),
        Timer(
            60 * int(minutes) if locker and minutes.isdecimal() else 0,
            "the screen locks",
            "xautolock's -time",
        ),
    ]
    return [timer for timer in timers if timer.seconds]
