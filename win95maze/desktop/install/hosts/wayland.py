"""Any other Wayland compositor, such as labwc, sway, niri or COSMIC: our watcher starts at login.

Few run autostart entries, so for known ones the command goes into the compositor's own file.
"""

import os
from pathlib import Path

from win95maze.base.folders import config_home
from win95maze.desktop.config.block import Block
from win95maze.desktop.idle.timers import daemons, of_other_wayland
from win95maze.desktop.install.hosts import hyprland
from win95maze.desktop.install.plan import Change, Plan, Request, block_change
from win95maze.desktop.install.watching import (
    add_before_start,
    watch_line,
    watcher_plan,
    with_autostart,
)
from win95maze.desktop.programs import current_desktops, in_hyprland, running, value_after

_RUN_AUTOSTART = {"budgie", "cosmic", "gnome", "kde", "lxqt", "niri", "x-cinnamon", "xfce"}


def plan(request: Request) -> Plan:
    result = watcher_plan(request, of_other_wayland(), "a Wayland desktop", ["wayland"])
    line = watch_line(request, result)
    if start := compositor_change(line):
        return add_before_start(result, start)
    result.notes += autostart_advice(line)
    return with_autostart(request, result)


def compositor_change(line: str, kind: Block = "block") -> Change | None:
    """The change that runs a shell command at login, for a known compositor that needs one."""
    desktops = current_desktops()
    if not _RUN_AUTOSTART.isdisjoint(desktops):
        return None
    if "labwc" in desktops or "LABWC_PID" in os.environ:
        return _in_labwc(f"{line} &", kind)
    if "sway" in desktops or "SWAYSOCK" in os.environ:
        return block_change(daemons.sway_config(), [f"exec {line}"], Path("/etc/sway/config"), kind)
    if in_hyprland() and hyprland.can_add_to(config := hyprland.config_file()):
        return block_change(config, [hyprland.at_start(config, line)], kind=kind)
    return None


def autostart_advice(line: str) -> list[str]:
    """Advice on running a command at login, unless this desktop runs autostart entries."""
    if not _RUN_AUTOSTART.isdisjoint(current_desktops()):
        return []
    return [f"If your compositor runs no autostart entries, have it run this at login:\n  {line}"]


def _in_labwc(line: str, kind: Block) -> Change:
    words = running("labwc")
    folder = Path.home() / (value_after(words, "-C", "--config-dir") or config_home() / "labwc")
    # A user's file hides the system's, unless labwc merges them, as on a Raspberry Pi.
    stock = None if {"-m", "--merge-config"} & set(words) else Path("/etc/xdg/labwc/autostart")
    return block_change(folder / "autostart", [line], stock, kind)
