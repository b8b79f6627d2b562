"""KDE Plasma, on X11 or Wayland, has no screensavers, so our idle watcher starts at login."""

from win95maze.desktop.idle.timers import desktops
from win95maze.desktop.install.launcher import autostart
from win95maze.desktop.install.plan import Plan, Request
from win95maze.desktop.install.watching import at_login, watch_command, watcher_plan
from win95maze.desktop.programs import current_desktops


def plan(request: Request) -> Plan:
    sources = ["wayland", "x11"] if "kde" in current_desktops() else []
    result = watcher_plan(request, desktops.kde(), "KDE Plasma", sources)
    entry = autostart("kde", watch_command(request, result), OnlyShowIn="KDE;")
    return at_login(result, entry)
