"""`win95maze uninstall`: put back what was there before."""

import argparse
import shlex
import textwrap

from win95maze.base.errors import MazeError
from win95maze.base.log import say
from win95maze.desktop.install.hosts import HOSTS
from win95maze.desktop.install.installer import TARGETS, install_lock, is_installed, uninstall
from win95maze.desktop.install.menu import MENU
from win95maze.desktop.install.wallpaper import WALLPAPER


def add_arguments(parser: argparse.ArgumentParser) -> None:
    what = parser.add_mutually_exclusive_group()
    what.add_argument(
        "--host",
        choices=TARGETS,
        metavar="NAME",
        help=f"undo only the install for this host: {', '.join(HOSTS)}; or none, for the "
        "menu entry (default: all)",
    )
    what.add_argument(
        "--wallpaper",
        dest="host",
        action="store_const",
        const=WALLPAPER,
        help="stop the live wallpaper and its start at login, and leave the screensaver as it is",
    )
    parser.add_argument("--dry-run", action="store_true", help="only say what would change")


def run(arguments: argparse.Namespace) -> None:
    with install_lock(arguments.dry_run):
        _uninstall(arguments)


def _uninstall(arguments: argparse.Namespace) -> None:
    installed = [target for target in TARGETS if target != MENU and is_installed(target)]
    targets = [target for target in installed if arguments.host in (None, target)]
    is_the_last = targets == installed and bool(targets)
    if is_installed(MENU) and (arguments.host in (None, MENU) or is_the_last):
        targets.append(MENU)
    if not targets:
        say(f"Not installed for {arguments.host or 'any host'}: nothing to change.")
    failures: list[MazeError] = []
    for target in targets:
        if target == MENU and failures:  # Keep the way to the panel, so the user can try again.
            break
        try:
            steps, by_root = uninstall(target, arguments.dry_run)
        except MazeError as error:  # The other targets can still be put back.
            failures.append(error)
            continue
        name = {MENU: "the menu", WALLPAPER: "the desktop's background"}.get(target, target)
        say(
            f"Uninstalling from {name} would:" if arguments.dry_run else f"Uninstalled from {name}:"
        )
        for step in steps:
            say(textwrap.indent(step.describe(), "  "))
        if by_root:
            say(f"What root added does no harm. To remove it: sudo rm {shlex.join(by_root)}")
    if failures:
        raise failures[0]
