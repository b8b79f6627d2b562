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
from win95maze.desktop.install.checkup import Checkup, Findings, catch_permission_error
from win95maze.desktop.install.installer import installed_hosts
from win95maze.desktop.install.plan import Fault
from win95maze.settings.load import add_settings, flag_values


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_settings(parser)


def run(arguments: argparse.Namespace) -> None:
    flags = flag_values(arguments)
    say(f"win95maze {metadata.version('win95maze')} on {platform.platform(terse=True)}")
    say(f"Python {platform.python_version()}, {sys.executable}")
    checkup, faults = Checkup(), set[Fault]()
    _section("Display", about_display(), faults)
    display_faults = bool(faults)
    _section("Screensaver host", checkup.about_hosts(), faults)
    _section("Wallpaper", checkup.about_wallpaper(), faults)
    _section("Settings", about_settings(arguments.config, flags, count_photos=True), faults)
    _section("Log", about_log(), faults)
    if faults:
        say(f"\n{len(faults)} to mend, marked with '!'.")
    elif installed_hosts():
        say("\nAll is well.")
    else:
        say("\nThe maze runs here, but is not your screensaver.")
    if display_faults:
        raise MachineError("the maze can't be shown here; see Display above")


def _section(title: str, findings: Findings, faults: set[Fault]) -> None:
    """Print one section, and add to `faults`. A fault that is in it already is skipped."""
    say(f"\n{title}")
    for finding in catch_permission_error(findings):
        if not isinstance(finding, Fault):
            say(f"  {finding}")
        elif finding not in faults:
            say(finding.describe())
            faults.add(finding)
