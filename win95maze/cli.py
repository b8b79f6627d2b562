"""The `win95maze` command: find the subcommand, run it, and turn errors into an exit status."""

import gc
import os
import re
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from win95maze.base import log
from win95maze.base.errors import MachineError, MazeError
from win95maze.commands import COMMANDS, Parser, module_of, parser_of
from win95maze.settings.load import add_settings

_WINDOWS = re.compile(r"[/-]([spc])(?::?(-?\d+))?", re.IGNORECASE)
_ONE_DASH = re.compile(r"-[a-z][a-z-]+(=.*)?", re.DOTALL)
_NO_RUNTIME = (
    "Microsoft's Visual C++ runtime (MSVCP140.dll) seems to be missing.\n"
    "Install it from https://aka.ms/vs/17/release/vc_redist.x64.exe, and try again."
)


def main(argv: Sequence[str] | None = None) -> int:
    # Our matrices are 4×4: a pool of BLAS threads would only cost start-up time and memory.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports make many objects and no garbage; the default would search them dozens of times.
    gc.set_threshold(50_000)
    words = from_windows(sys.argv[0], list(sys.argv[1:] if argv is None else argv))
    try:
        _run(list(words))
        if sys.stdout:  # A Windows screensaver has none.
            sys.stdout.flush()
    except MazeError as error:
        return _report(error, words)
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except BrokenPipeError:
        pass  # The reader, such as `head`, has seen enough.
    except OSError as error:
        return _report(MachineError(_plainly(error)), words)
    except Exception as error:
        if isinstance(error, ImportError) and str(error).startswith("DLL load failed"):
            return _report(MachineError(f"{error}\n{_NO_RUNTIME}"), words)
        if sys.stderr:
            raise
        return _report(MazeError(_unexpected(error)), words)
    finally:
        _drop_unwritable_output()
    return 0


def _report(error: MazeError, words: Sequence[str]) -> int:
    """Tell the user of a fatal error, even with no console, and return the exit status."""
    if sys.stderr:
        log.warn(error)
        return error.status
    # Windows starts the saver again at each idle spell, and the little preview at each click.
    in_preview = any(word.startswith("--window-id") for word in words)
    repeated = "--fullscreen" in words and log.has_recorded(error)
    log.record(error)
    if not (in_preview or repeated):
        from win95maze.display.message_box import show_error

        show_error(str(error)[:1].upper() + str(error)[1:])
    return error.status


def _unexpected(error: Exception) -> str:
    """A bug of ours in one line, with enough to find it by."""
    import traceback

    place = traceback.extract_tb(error.__traceback__)[-1]
    where = f"{Path(place.filename).name}, line {place.lineno}"
    return f"an unexpected error stopped the maze: {error!r:.300} in {where}"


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
