"""Cinnamon's screensaver is only a lock screen, so our idle watcher starts at login."""

from win95maze.desktop.idle.timers import desktops
from win95maze.desktop.install.launcher import autostart
from win95maze.desktop.install.plan import Plan, Request
from win95maze.desktop.install.watching import at_login, watch_command, watcher_plan


def plan(request: Request) -> Plan:

    result = watcher_plan(request, desktops.cinnamon(), "Cinnamon", ["muffin"])
    entry = autostart("cinnamon", watch_command(request, result), OnlyShowIn="X-Cinnamon;")
    return at_login(result, entry)
