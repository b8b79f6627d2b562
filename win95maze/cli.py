"""The `win95maze` command: find the subcommand, run it, and turn errors into an exit status."""

import argparse
import gc
import importlib
import os
import re
import signal
import sys
from collections.abc import Sequence
from typing import NoReturn

from win95maze.base.errors import BadInputError, MazeError
from win95maze.base.log import warn
from win95maze.settings.load import add_settings

COMMANDS = {
    "install": "become the system's screensaver",
    "uninstall": "put back what was there before",
    "settings": "open the settings dialog",
    "doctor": "say what was found, and what to do about anything wrong",
    "play": "play one of five maze games",
    "render": "save a picture or a clip, with no display",
    "trace": "print the walk as JSON Lines",
    "maze": "generate, inspect, solve or convert a maze",
    "watch": "start the screensaver whenever you are idle (GNOME and macOS)",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadInputError(f"{message} (see {self.prog} --help)")


def main(argv: Sequence[str] | None = None) -> int:
    # Our matrices are 4×4: a pool of BLAS threads would only cost start-up time and memory.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports make many objects and no garbage; the default would search them dozens of times.
    gc.set_threshold(50_000)
    try:
        _run(from_windows(sys.argv[0], list(sys.argv[1:] if argv is None else argv)))
        if sys.stdout:  # A Windows screensaver has none.
            sys.stdout.flush()
    except MazeError as error:
        warn(error)
        return error.status
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except BrokenPipeError:
        pass  # The reader, such as `head`, has seen enough.
    except OSError as error:
        warn(_plainly(error))
        return 1
    finally:
        _drop_unwritable_output()
    return 0


def _drop_unwritable_output() -> None:
    """Or Python's own last flush would on_error of it, and change our status to 120."""
    try:
        if sys.stdout:
            sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _plainly(error: OSError) -> str:
    cause = error.strerror or str(error)
    return f"{error.filename}: {cause}" if error.filename else cause


def _run(words: list[str]) -> None:
    name = command_in(words)
    if name:
        words.remove(name)
        parser = _Parser(f"win95maze {name}", description=COMMANDS[name], allow_abbrev=False)
    else:
        words = with_two_dashes(words)
        parser = _Parser(
            "win95maze",
            usage="win95maze [COMMAND] [OPTION ...]",
            description="The Windows 95 3D Maze. With no command, it runs in a window.\n\n"
            + "\n".join(f"  {command:11}{job}" for command, job in COMMANDS.items()),
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
    command = importlib.import_module(f"win95maze.commands.{name or 'show'}")
    command.add_arguments(parser)
    command.run(parser.parse_args(words))


def command_in(words: list[str]) -> str | None:
    """The subcommand, which may come after options."""
    if not any(word in COMMANDS for word in words):
        return None
    if words[0] not in COMMANDS:
        options = _Parser("win95maze", add_help=False, allow_abbrev=False)
        add_settings(options)
        words = options.parse_known_args(words)[1]
    return words[0] if words and words[0] in COMMANDS else None


_WINDOWS = re.compile(r"[/-]([spc])(?::?(-?\d+))?", re.IGNORECASE)
_ONE_DASH = re.compile(r"-[a-z][a-z-]+(=.*)?", re.DOTALL)


def from_windows(program: str, words: list[str]) -> list[str]:
    """`/s` runs, `/p WINDOW` previews, and `/c`, or nothing at all for a .scr, configures."""
    if not words:
        return ["settings"] if program.lower().endswith(".scr") else []
    if not (match := _WINDOWS.fullmatch(words[0])):
        return words
    mode, window, rest = match[1].lower(), match[2], words[1:]
    if window is None and rest and re.fullmatch(r"-?\d+|0x[\da-fA-F]+", rest[0]):
        window, rest = rest[0], rest[1:]
    ours = {"s": "--fullscreen", "p": f"--window-id={window or ''}", "c": "settings"}
    return [ours[mode], *rest]


def with_two_dashes(words: list[str]) -> list[str]:
    """X11's hosts say `-root` and `-window-id`, and their users write options in the same way."""
    return [f"-{word}" if _ONE_DASH.fullmatch(word) else word for word in words]
