"""KDE Plasma, on X11 or Wayland, has no screensavers, so our idle watcher starts at login."""

from win95maze.desktop.idle.timers import desktops
from win95maze.desktop.install.plan import Plan, Request
from win95maze.desktop.install.watching import watcher_plan, with_autostart
from win95maze.desktop.programs import current_desktops


def plan(request: Request) -> Plan:
    sources = ["wayland", "x11"] if "kde" in current_desktops() else []
    result = watcher_plan(request, desktops.kde(), "KDE Plasma", sources)
    return with_autostart(request, result, OnlyShowIn="KDE;")
