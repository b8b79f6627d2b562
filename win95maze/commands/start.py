"""Finding the command on the command line, running it, and turning its errors into a status."""

import re
import sys
from collections.abc import Sequence
from pathlib import Path

from win95maze.base import log
from win95maze.base.errors import MachineError, MazeError, check_memory
from win95maze.base.streams import flush_or_drop_output, open_standard_streams
from win95maze.commands import COMMANDS, Parser, module_of, parser_of
from win95maze.settings.load import add_settings

_WINDOWS = re.compile(r"[/-]([spc])(?::?(-?\d+))?", re.IGNORECASE)
_ONE_DASH = re.compile(r"-[a-z][a-z-]+(=.*)?", re.DOTALL)
_NO_RUNTIME = (
    "Microsoft's Visual C++ runtime (MSVCP140.dll) seems to be missing.\n"
    "Install it from https://aka.ms/vs/17/release/vc_redist.x64.exe, and try again."
)


def start(program: str, words: list[str]) -> int:
    """Run a command line, report any error, and return the exit status."""
    has_console = sys.stderr is not None  # A Windows screensaver has none.
    open_standard_streams()
    words = from_windows(program, words)
    try:
        _run_catching(list(words), has_console)
    except MazeError as error:
        if has_console:
            log.warn(error)
        else:
            _report_without_console(error, words)
        return error.status
    finally:
        flush_or_drop_output()
    return 0


def _run_catching(words: list[str], has_console: bool) -> None:
    """Run the command, and turn the system's errors into MazeErrors."""
    try:
        _run(words)
        sys.stdout.flush()
    except MazeError:
        raise
    except BrokenPipeError:
        pass  # The reader, such as `head`, has seen enough.
    except Exception as error:
        check_memory(error, "go on")
        if isinstance(error, OSError):
            raise MachineError(_describe_os_error(error)) from error
        if isinstance(error, ImportError):
            advice = f"\n{_NO_RUNTIME}" if str(error).startswith("DLL load failed") else ""
            cause = error.__cause__ or error  # numpy wraps the cause in a page of advice.
            raise MachineError(f"can't load a library: {cause}{advice}") from error
        if not has_console:
            raise MazeError(_describe_bug(error)) from error
        raise


def _report_without_console(error: MazeError, words: Sequence[str]) -> None:
    """Log an error, and show it in a message box unless that would keep coming back."""
    # Windows starts the saver again whenever the user is idle, and its preview at each click.
    in_preview = any(word.startswith("--window-id") for word in words)
    repeated = "--fullscreen" in words and log.has_recorded(error)
    log.record(error)
    if not (in_preview or repeated):
        from win95maze.desktop.display.message_box import show_error

        show_error(str(error)[:1].upper() + str(error)[1:])


def _describe_bug(error: Exception) -> str:
    """One line that names an unexpected exception and where it was raised."""
    import traceback

    place = traceback.extract_tb(error.__traceback__)[-1]
    where = f"{Path(place.filename).name}, line {place.lineno}"
    return f"an unexpected error stopped the maze: {error!r:.300} in {where}"


def _describe_os_error(error: OSError) -> str:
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
    """Translate Windows' flags: `/s` runs, `/p ID` previews, and `/c` or a bare .scr configures."""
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
