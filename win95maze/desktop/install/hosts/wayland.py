"""Any other Wayland compositor, such as labwc, sway, niri or COSMIC: our watcher starts at login.

Few run autostart entries, so for those that we know, the line goes into the compositor's own file.
"""

import os
from pathlib import Path

from win95maze.base.folders import config_home
from win95maze.desktop.config.block import Block
from win95maze.desktop.idle.timers import daemons, of_other_wayland
from win95maze.desktop.install.hosts import hyprland
from win95maze.desktop.install.plan import Change, Plan, Request, block_in
from win95maze.desktop.install.watching import (
    at_login,
    catch_all_autostart,
    watch_line,
    watcher_plan,
)
from win95maze.desktop.programs import current_desktops, in_hyprland, running, value_after

_RUN_AUTOSTART = {"budgie", "cosmic", "gnome", "kde", "lxqt", "niri", "x-cinnamon", "xfce"}


def plan(request: Request) -> Plan:
    result = watcher_plan(request, of_other_wayland(), "a Wayland desktop", ["wayland"])
    line = watch_line(request, result)
    if start := in_compositor_file(line):
        return at_login(result, start)
    result.notes += unsure_of_autostart(line)
    return at_login(result, catch_all_autostart(request, result))


def in_compositor_file(line: str, kind: Block = "block") -> Change | None:
    """The change that runs a shell command at login, for a known compositor that needs one."""
    desktops = current_desktops()
    if not _RUN_AUTOSTART.isdisjoint(desktops):
        return None
    if "labwc" in desktops or "LABWC_PID" in os.environ:
        return _in_labwc(f"{line} &", kind)
    if "sway" in desktops or "SWAYSOCK" in os.environ:
        return block_in(daemons.sway_config(), [f"exec {line}"], Path("/etc/sway/config"), kind)
    if in_hyprland() and hyprland.can_add_to(config := hyprland.config_file()):
        return block_in(config, [hyprland.at_start(config, line)], kind=kind)
    return None


def unsure_of_autostart(line: str) -> list[str]:
    """A note, unless this desktop is known to run autostart entries."""
    if not _RUN_AUTOSTART.isdisjoint(current_desktops()):
        return []
    return [f"If your compositor runs no autostart entries, have it run this at login:\n  {line}"]


def _in_labwc(line: str, kind: Block) -> Change:
    words = running("labwc")
    folder = Path.home() / (value_after(words, "-C", "--config-dir") or config_home() / "labwc")
    # A user's file hides the system's, unless labwc merges them, as on a Raspberry Pi.
    stock = None if {"-m", "--merge-config"} & set(words) else Path("/etc/xdg/labwc/autostart")
    return block_in(folder / "autostart", [line], stock, kind)
