"""GNOME has no screensavers, so our idle watcher starts at login."""

from win95maze.desktop.idle.timers import desktops
from win95maze.desktop.install.plan import Plan, Request
from win95maze.desktop.install.watching import watcher_plan, with_autostart


def plan(request: Request) -> Plan:
    result = watcher_plan(request, desktops.gnome(), "GNOME", ["mutter"])
    return with_autostart(request, result, OnlyShowIn="GNOME;")
