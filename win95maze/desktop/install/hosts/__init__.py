"""The table of hosts, and detecting this desktop's.

A host is the system's program that starts a screensaver. Each has a module here, which plans it.
"""

import os
import shutil
import sys
from collections.abc import Callable, Mapping

from win95maze.desktop.idle.timers import omarchy
from win95maze.desktop.install.hosts import (
    cinnamon,
    gnome,
    hypridle,
    kde,
    macos,
    mate,
    swayidle,
    wayland,
    windows,
    x11,
    xfce,
    xscreensaver,
    xsecurelock,
)
from win95maze.desktop.install.plan import Plan, Request
from win95maze.desktop.programs import current_desktops, in_hyprland, running

HOSTS: Mapping[str, Callable[[Request], Plan]] = {
    "xscreensaver": xscreensaver.plan,
    "xsecurelock": xsecurelock.plan,
    "mate": mate.plan,
    "xfce": xfce.plan,
    "gnome": gnome.plan,
    "cinnamon": cinnamon.plan,
    "kde": kde.plan,
    "swayidle": swayidle.plan,
    "hypridle": hypridle.plan,
    "wayland": wayland.plan,
    "x11": x11.plan,
    "windows": windows.plan,
    "macos": macos.plan,
}
_PREFER_WATCHER = {"kde", "labwc", "niri", "cosmic"}
"""Desktops where we use our watcher even if swayidle is running."""


def detect_host() -> str | None:
    """The host that suits the desktop that this process runs in."""
    if system := {"win32": "windows", "darwin": "macos"}.get(sys.platform):
        return system
    desktops = current_desktops()
    on_wayland = bool(os.environ.get("WAYLAND_DISPLAY")) or "SWAYSOCK" in os.environ
    locker = " ".join(running("xss-lock") + running("xautolock"))
    # Budgie and others name GNOME too, but have neither its shell nor always its idle monitor.
    is_gnome = "gnome" in desktops and "budgie" not in desktops
    # A daemon that the user has chosen to run says more than the desktop's name, and that says
    # more than what happens to be installed.
    evidence = (
        ("hypridle", running("hypridle")),
        ("swayidle", running("swayidle") and _PREFER_WATCHER.isdisjoint(desktops)),
        ("xscreensaver", running("xscreensaver")),
        ("xsecurelock", "xsecurelock" in locker),
        ("hypridle", in_hyprland() and shutil.which("hypridle") and not omarchy.has_shell()),
        ("cinnamon", "x-cinnamon" in desktops or "cinnamon" in desktops),
        ("gnome", is_gnome),
        ("kde", "kde" in desktops),
        ("wayland", on_wayland),
        ("mate", "mate" in desktops and shutil.which("mate-screensaver")),
        ("xfce", "xfce" in desktops and shutil.which("xfce4-screensaver")),
        ("x11", os.environ.get("DISPLAY")),
        ("xscreensaver", shutil.which("xscreensaver")),
        ("xsecurelock", shutil.which("xsecurelock")),
    )
    return next((host for host, found in evidence if found), None)
