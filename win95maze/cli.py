"""The `win95maze` command: find the subcommand, run it, and turn errors into an exit status."""

import gc
import os
import re
import signal
import sys
from collections.abc import Sequence

from win95maze.base.errors import MazeError
from win95maze.base.log import warn
from win95maze.commands import COMMANDS, Parser, module_of, parser_of
from win95maze.settings.load import add_settings

_WINDOWS = re.compile(r"[/-]([spc])(?::?(-?\d+))?", re.IGNORECASE)
_ONE_DASH = re.compile(r"-[a-z][a-z-]+(=.*)?", re.DOTALL)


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
    """Discard output that can't be written, or Python's last flush would make our status 120."""
    try:
        if sys.stdout:
            sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _plainly(error: OSError) -> str:
    cause = error.strerror or str(error)
    return f"{error.filename}: {cause}" if error.filename else cause


def _run(words: list[str]) -> None:
    command = command_in(words)
    if command:
        words.remove(command)
    else:
        words = with_two_dashes(words)
        if "-h" in words or "--help" in words:
            command, words = "help", []
    module_of(command).run(parser_of(command).parse_args(words))


def command_in(words: list[str]) -> str | None:
    """The command that these words name, if any. It may come after options."""
    if not any(word in COMMANDS for word in words):
        return None
    if words[0] not in COMMANDS:
        options = Parser("win95maze", add_help=False)
        add_settings(options)
        words = options.parse_known_args(words)[1]
    return words[0] if words and words[0] in COMMANDS else None


def from_windows(program: str, words: list[str]) -> list[str]:
    """Translate Windows' words: `/s` runs, `/p ID` previews, and `/c` or a bare .scr configures."""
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
    """Turn `-root` into `--root`: X11's hosts and their users write flags with one dash."""
    return [f"-{word}" if _ONE_DASH.fullmatch(word) else word for word in words]
