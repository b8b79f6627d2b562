"""`win95maze install`: become the system's screensaver, or the desktop's wallpaper."""

import argparse
import shlex
import shutil
import subprocess
import sys
import textwrap

from win95maze.base.errors import BadInputError, MachineError
from win95maze.base.log import say
from win95maze.desktop.display.wallpaper_system import refuse_wallpaper_off_linux
from win95maze.desktop.idle.watcher import add_timeout
from win95maze.desktop.install.hosts import HOSTS, detect_host
from win95maze.desktop.install.installer import TARGETS, install_lock, install_with_menu
from win95maze.desktop.install.wallpaper import WALLPAPER


def add_arguments(parser: argparse.ArgumentParser) -> None:
    what = parser.add_mutually_exclusive_group()
    what.add_argument(
        "--host",
        choices=TARGETS,
        metavar="NAME",
        help=f"the program that is to start the maze: {', '.join(HOSTS)}; or none, to add "
        "only the menu entry (default: detected)",
    )
    what.add_argument(
        "--wallpaper",
        dest="host",
        action="store_const",
        const=WALLPAPER,
        help="start the live wallpaper, now and at each login, and leave the screensaver as it is",
    )
    add_timeout(parser, unset="the host's own, or up to 5m and before the lock")
    parser.add_argument("--dry-run", action="store_true", help="only say what would change")


def run(arguments: argparse.Namespace) -> None:
    host = arguments.host or detect_host()
    if host is None:
        raise MachineError(
            "found no desktop here; run this inside your desktop's session, or give --host with"
            f" one of {', '.join(HOSTS)}"
        )
    if host == WALLPAPER:
        refuse_wallpaper_off_linux()
        if arguments.timeout:
            raise BadInputError("--timeout is the screensaver's wait; install that separately")
    from win95maze.desktop.display.headless import try_opengl

    try_opengl()
    with install_lock(arguments.dry_run):
        plan, steps = install_with_menu(host, sys.executable, arguments.timeout, arguments.dry_run)
    if not steps:
        say(f"Already installed for {host}: nothing to change.")
    else:
        say(f"Installing for {host} would:" if arguments.dry_run else f"Installed for {host}:")
        for step in steps:
            say(textwrap.indent(step.describe(), "  "))
    if plan.faults:
        say("\nLeft for you to do:")
        for fault in plan.faults:
            say(fault.describe())
    say()
    for note in (*plan.schedule(), *plan.status, *plan.notes):
        say(note)
    if arguments.dry_run:
        say("This was a dry run: nothing was changed.")
    else:
        if host != WALLPAPER:  # That is showing already.
            say(f"Try it now:  {plan.try_command}")
        say(f"Its options: Win95 Maze in your menu, or {_as_typed('settings')}")
        say(f"To undo:     {_as_typed('uninstall')}{' --wallpaper' * (host == WALLPAPER)}")


def _as_typed(subcommand: str) -> str:
    """What to type for one of our commands. An environment of our own is not on the user's PATH."""
    program = ["win95maze"] if shutil.which("win95maze") else [sys.executable, "-m", "win95maze"]
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return join([*program, subcommand])
