"""Any other Wayland compositor, such as labwc, sway, niri or COSMIC: our watcher starts at login.

Few run autostart entries, so for those that we know, the line goes into the compositor's own file.
"""

import os
import re
from pathlib import Path

from win95maze.base.folders import config_home
from win95maze.install.hosts import hypridle, swayidle
from win95maze.install.places.files import read_text
from win95maze.install.plan import Change, Plan, Request, Timer, block_in
from win95maze.install.programs import current_desktops, running, value_after
from win95maze.install.text.block import Block
from win95maze.install.text.quoting import hyprlang_command
from win95maze.install.watching import at_login, catch_all_autostart, watch_line, watcher_plan

_RUN_AUTOSTART = {"budgie", "cosmic", "gnome", "kde", "lxqt", "niri", "x-cinnamon", "xfce"}
_COSMIC_TIMER = "cosmic/com.system76.CosmicIdle/v1/screen_off_time"
_COSMIC_USUAL = "Some(900000)"


def plan(request: Request) -> Plan:
    result = watcher_plan(request, _timers(), "a Wayland desktop", ["wayland"])
    line = watch_line(request, result)
    if start := in_compositor_file(line):
        return at_login(result, start)
    result.notes += unsure_of_autostart(line)
    return at_login(result, catch_all_autostart(request, result))


def in_compositor_file(line: str, kind: Block = "block") -> Change | None:
    """The change that runs a shell command at login, for a known compositor that needs one."""
    desktops, hyprland = current_desktops(), config_home() / "hypr/hyprland.conf"
    if not _RUN_AUTOSTART.isdisjoint(desktops):
        return None
    if "labwc" in desktops or "LABWC_PID" in os.environ:
        return _in_labwc(f"{line} &", kind)
    if "sway" in desktops or "SWAYSOCK" in os.environ:
        return block_in(swayidle.sway_config(), [f"exec {line}"], Path("/etc/sway/config"), kind)
    if hypridle.in_hyprland() and hyprland.exists():
        return block_in(hyprland, [f"exec-once = {hyprlang_command(line)}"], kind=kind)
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


def _timers() -> list[Timer]:
    timers = [
        *(swayidle.timers() if running("swayidle") else ()),
        *(hypridle.timers() if running("hypridle") else ()),
    ]
    if "cosmic" in current_desktops():
        setting = read_text(config_home() / _COSMIC_TIMER) or _COSMIC_USUAL
        for milliseconds in re.findall(r"[0-9]{4,9}", setting)[:1]:
            timers.append(
                Timer(int(milliseconds) // 1000, "the screen turns off", "Settings, under Power")
            )
    return timers
