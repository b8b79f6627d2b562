"""One module a host, each with `plan(request) -> Plan`."""

from collections.abc import Callable, Mapping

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
from win95maze.install.plan import Plan, Request

HOSTS: Mapping[str, Callable[[Request], Plan]] = {
    "xscreensaver": xscreensaver.plan,
    "xsecurelock": xsecurelock.plan,
    "mate": mate.plan,
    "xfce": xfce.plan,
    "gnome": gnome.plan,
    "swayidle": swayidle.plan,
    "hypridle": hypridle.plan,
    "windows": windows.plan,
    "macos": macos.plan,
}
