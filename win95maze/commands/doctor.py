"""`win95maze doctor`: what was found, and what to do about anything wrong.

Its status is 1 if the maze can't be shown here at all. The other faults have fallbacks.
"""

import argparse
import platform
import sys
from importlib import metadata

from win95maze.apps.findings import about_display, about_log, about_settings
from win95maze.base.errors import MachineError
from win95maze.base.log import say
from win95maze.desktop.install.checkup import Findings, about_hosts, catch_permission_error, checkup
from win95maze.desktop.install.hosts.wallpaper import WALLPAPER
from win95maze.desktop.install.installer import installed_hosts, is_installed
from win95maze.desktop.install.plan import Fault
from win95maze.settings.load import add_settings, flag_values


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_settings(parser)


def run(arguments: argparse.Namespace) -> None:
    flags = flag_values(arguments)
    say(f"win95maze {metadata.version('win95maze')} on {platform.platform(terse=True)}")
    say(f"Python {platform.python_version()}, {sys.executable}")
    faults: set[Fault] = set()
    _section("Display", about_display(), faults)
    display_faults = bool(faults)
    _section("Screensaver host", about_hosts(), faults)
    _section("Wallpaper", _about_wallpaper(), faults)
    _section("Settings", about_settings(arguments.config, flags, count_photos=True), faults)
    _section("Log", about_log(), faults)
    if faults:
        say(f"\n{len(faults)} to mend, marked with '!'.")
    else:
        say(
            "\nAll is well."
            if installed_hosts()
            else "\nThe maze runs here, but is not your screensaver."
        )
    if display_faults:
        raise MachineError("the maze can't be shown here; see Display above")


def _about_wallpaper() -> Findings:
    yield "installed, to start at each login" if is_installed(WALLPAPER) else "off"
    yield from checkup(WALLPAPER)


def _section(title: str, findings: Findings, faults: set[Fault]) -> None:
    """Print one section, and add to `faults`. One that several installs share is printed once."""
    say(f"\n{title}")
    for finding in catch_permission_error(findings):
        if not isinstance(finding, Fault):
            say(f"  {finding}")
        elif finding not in faults:
            say(finding.describe())
            faults.add(finding)
