"""`win95maze completion`: a script that teaches a shell our commands, flags and their values."""

import argparse
from typing import Any

import shtab

from win95maze.commands import COMMANDS, parser_of
from win95maze.settings.kinds import Choice, Location
from win95maze.settings.schema import OPTIONS

_SET_UP = """\
examples:
  eval "$(win95maze completion bash)"          in ~/.bashrc
  win95maze completion zsh > DIR/_win95maze    where DIR is in $fpath"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _SET_UP
    parser.add_argument("shell", choices=shtab.SUPPORTED_SHELLS, help="the shell that you use")


def run(arguments: argparse.Namespace) -> None:
    parser = _with_values(parser_of(None))
    commands = parser.add_subparsers()
    for command, job in COMMANDS.items():
        parents = [_with_values(parser_of(command))]
        commands.add_parser(command, prog=command, help=job, parents=parents, add_help=False)
    print(shtab.complete(parser, arguments.shell))


def _with_values(parser: argparse.ArgumentParser) -> argparse.ArgumentParser:
    """Tell shtab what may follow each flag. It leaves out flags that have no help."""
    action: Any
    for action in parser._actions:
        kind = OPTIONS[action.dest].kind if action.dest in OPTIONS else None
        if kind:
            action.help = OPTIONS[action.dest].help
        if isinstance(kind, Choice) or (isinstance(kind, Location) and len(kind.names) > 1):
            action.choices = kind.names
        elif action.metavar in ("FILE", "OUT", "DIR", "FOLDER"):
            action.complete = shtab.FILE if action.metavar in ("FILE", "OUT") else shtab.DIRECTORY
    return parser
