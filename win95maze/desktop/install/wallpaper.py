"""The plan for the live wallpaper: start it now, and at each login."""

import os

from win95maze.desktop.display.server import wayland_socket
from win95maze.desktop.display.wallpaper_system import refuse_wallpaper_off_linux
from win95maze.desktop.install.hosts import wayland, x11
from win95maze.desktop.install.launcher import autostart, launcher, shell_path, x11_profile_changes
from win95maze.desktop.install.plan import Change, Plan, Request
from win95maze.desktop.install.resources.services import RunningWallpaper

WALLPAPER = "wallpaper"


def plan(request: Request) -> Plan:
    refuse_wallpaper_off_linux()
    program = request.launcher
    line = f"{shell_path(program)} --wallpaper"
    entry = autostart(WALLPAPER, [program, "--wallpaper"], Comment="Draws the maze as wallpaper")
    result = Plan(
        changes=[launcher(request), entry],
        try_command=line,
        notes=["It hides the desktop's icons while it runs, though clicks still reach them."],
    )
    on_wayland, on_x11 = wayland_socket(), os.environ.get("DISPLAY")
    if on_wayland and (start := wayland.compositor_change(line, "wallpaper")):
        result.changes.append(start)
    elif on_wayland:
        result.notes += wayland.autostart_advice(line)
    elif on_x11 and not x11.runs_autostart():
        result.changes += x11_profile_changes([f"{line} &"], "wallpaper")
    if on_wayland or on_x11:
        result.changes.append(Change(RunningWallpaper(str(program)), "running"))
    else:
        result.status.append("No desktop is running here, so the wallpaper starts at next login.")
    return result
