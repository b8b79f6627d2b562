"""`win95maze install`: become the system's screensaver."""

import argparse
import shlex
import shutil
import subprocess
import sys
import textwrap

from win95maze.base.errors import MachineError
from win95maze.base.log import say
from win95maze.install.hosts import HOSTS, detect_host
from win95maze.install.idle.watcher import add_timeout
from win95maze.install.installer import install_with_menu


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--host",
        choices=HOSTS,
        metavar="NAME",
        help=f"the program that is to start the maze: {', '.join(HOSTS)}, which adds only the menu "
        "entry (default: detected)",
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
    from win95maze.display.headless import try_opengl

    try_opengl()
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
        say(f"Try it now:  {plan.trial}")
        say(f"Its options: Win95 Maze in your menu, or {_as_typed('settings')}")
        say(f"To undo:     {_as_typed('uninstall')}")


def _as_typed(subcommand: str) -> str:
    """What to type for one of our commands. An environment of our own is not on the user's PATH."""
    program = ["win95maze"] if shutil.which("win95maze") else [sys.executable, "-m", "win95maze"]
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return join([*program, subcommand])
