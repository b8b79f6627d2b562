"""The table of hosts, each planned by one module here, and finding which one this machine uses."""

import os
import shutil
import sys
from collections.abc import Mapping

from win95maze.install.hosts import (
    gnome,
    hypridle,
    macos,
    mate,
    swayidle,
    windows,
    xfce,
    xscreensaver,
    xsecurelock,
)
from win95maze.install.plan import Host
from win95maze.install.programs import current_desktops, running

HOSTS: Mapping[str, Host] = {
    "xscreensaver": Host(xscreensaver.plan),
    "xsecurelock": Host(xsecurelock.plan),
    "mate": Host(mate.plan),
    "xfce": Host(xfce.plan),
    "gnome": Host(gnome.plan),
    "swayidle": Host(swayidle.plan),
    "hypridle": Host(hypridle.plan),
    "windows": Host(windows.plan, on_windows=True, shows_failures=True),
    "macos": Host(macos.plan),
}


def detect_host() -> str | None:
    if system := {"win32": "windows", "darwin": "macos"}.get(sys.platform):
        return system
    desktops = current_desktops()
    wayland = bool(os.environ.get("WAYLAND_DISPLAY"))
    locker = " ".join(running("xss-lock") + running("xautolock"))
    # A daemon that the user has chosen to run says more than the desktop's name, and that says
    # more than what happens to be installed.
    evidence = (
        ("hypridle", running("hypridle")),
        ("swayidle", running("swayidle")),
        ("xscreensaver", running("xscreensaver")),
        ("xsecurelock", "xsecurelock" in locker),
        ("hypridle", "hyprland" in desktops or "HYPRLAND_INSTANCE_SIGNATURE" in os.environ),
        ("gnome", "gnome" in desktops),
        ("swayidle", wayland or "sway" in desktops or "SWAYSOCK" in os.environ),
        ("mate", "mate" in desktops),
        ("xfce", "xfce" in desktops and shutil.which("xfce4-screensaver")),
        ("xscreensaver", shutil.which("xscreensaver")),
        ("xsecurelock", shutil.which("xsecurelock")),
        ("xfce", "xfce" in desktops),
    )
    return next((host for host, found in evidence if found), None)
