"""KDE Plasma, on X11 or Wayland, has no screensavers, so our idle watcher starts at login."""

from win95maze.install.launcher import autostart
from win95maze.install.plan import Plan, Request
from win95maze.install.programs import current_desktops
from win95maze.install.timers import desktops
from win95maze.install.watching import at_login, watch_command, watcher_plan


def plan(request: Request) -> Plan:
    sources = ["wayland", "x11"] if "kde" in current_desktops() else []
    result = watcher_plan(request, desktops.kde(), "KDE Plasma", sources)
    entry = autostart("kde", watch_command(request, result), OnlyShowIn="KDE;")
    return at_login(result, entry)
