"""`win95maze uninstall`: put back what was there before."""

import argparse
import shlex
import textwrap

from win95maze.base.errors import MazeError
from win95maze.base.log import say
from win95maze.desktop.install.hosts import HOSTS
from win95maze.desktop.install.hosts.menu import MENU
from win95maze.desktop.install.hosts.wallpaper import WALLPAPER
from win95maze.desktop.install.installer import install_lock, is_installed, uninstall


def add_arguments(parser: argparse.ArgumentParser) -> None:
    what = parser.add_mutually_exclusive_group()
    what.add_argument(
        "--host",
        choices=HOSTS,
        metavar="NAME",
        help=f"undo only the install for this host: {', '.join(HOSTS)} (default: all)",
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
    installed = [host for host in HOSTS if host != MENU and is_installed(host)]
    hosts = [host for host in installed if arguments.host in (None, host)]
    is_the_last = hosts == installed and bool(hosts)
    if is_installed(MENU) and (arguments.host in (None, MENU) or is_the_last):
        hosts.append(MENU)
    if not hosts:
        say(f"Not installed for {arguments.host or 'any host'}: nothing to change.")
    failures: list[MazeError] = []
    for host in hosts:
        if host == MENU and failures:  # The panel stays in reach, to try again.
            break
        try:
            steps, by_root = uninstall(host, arguments.dry_run)
        except MazeError as error:  # The other hosts can still be put back.
            failures.append(error)
            continue
        name = {MENU: "the menu", WALLPAPER: "the desktop's background"}.get(host, host)
        say(
            f"Uninstalling from {name} would:" if arguments.dry_run else f"Uninstalled from {name}:"
        )
        for step in steps:
            say(textwrap.indent(step.describe(), "  "))
        if by_root:
            say(f"What root added does no harm. To remove it: sudo rm {shlex.join(by_root)}")
    if failures:
        raise failures[0]
