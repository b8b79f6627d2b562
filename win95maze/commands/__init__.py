"""The commands. Each is a module with `add_arguments(parser)` and `run(arguments)`.

Only the one that runs is imported, so none of them slows the screensaver's start.
"""

import argparse
import importlib
from types import ModuleType
from typing import Any, NoReturn

from win95maze.base.errors import BadInputError

COMMANDS = {
    "install": "become the system's screensaver",
    "uninstall": "put back what was there before",
    "settings": "open the control panel",
    "doctor": "say what was found, and what to do about anything wrong",
    "frame": "be a photo frame, on a screen that stays awake",
    "play": "play a maze game",
    "scores": "list the games' records",
    "render": "save a picture or a clip, with no display",
    "trace": "print the walk as JSON Lines",
    "maze": "generate, inspect, solve or convert a maze",
    "watch": "start the screensaver whenever you are idle",
    "completion": "print a script for your shell's Tab key",
    "help": "explain a command, or list every option",
}


class Parser(argparse.ArgumentParser):
    """A parser that raises our own error, and takes only flags that are spelt in full."""

    def __init__(self, prog: str, **options: Any) -> None:
        layout = argparse.RawDescriptionHelpFormatter
        super().__init__(prog, allow_abbrev=False, formatter_class=layout, **options)

    def error(self, message: str) -> NoReturn:
        raise BadInputError(f"{message} (see {self.prog} --help)")


def module_of(command: str | None) -> ModuleType:
    """The module that runs a command. With no command, it is the one that shows the maze."""
    return importlib.import_module(f"win95maze.commands.{command or 'show'}")


def parser_of(command: str | None) -> Parser:
    parser = Parser(f"win95maze {command or ''}".strip())
    if command:
        parser.description = f"{COMMANDS[command][0].upper()}{COMMANDS[command][1:]}."
    module_of(command).add_arguments(parser)
    return parser
