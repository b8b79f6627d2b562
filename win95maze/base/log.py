"""Messages for the user: printed now, or kept in the screensaver's log for `doctor` to show."""

import contextlib
import sys
import time

from win95maze.base.errors import MazeError
from win95maze.base.files import locked, make_folder, write_atomically
from win95maze.base.folders import log_file
from win95maze.base.streams import flush_or_drop_output

_MOST_LINES = 50


def recent() -> list[str]:
    """The log's lines, oldest first."""
    try:
        return log_file().read_text("utf-8", errors="replace").splitlines()
    except OSError:
        return []


def has_recorded(error: MazeError) -> bool:
    return any(line.endswith(f"  {_one_line(error)}") for line in recent())


def record(error: MazeError) -> None:
    """Add an error to the log. A repeated one keeps a single line, with the latest time."""
    message = _one_line(error)
    # Print only to a terminal: XScreenSaver would paint it over the maze.
    if sys.stderr.isatty():
        warn(message)
    # A read-only home or a full disk must not stop the screensaver.
    with contextlib.suppress(MazeError):
        make_folder(log_file().parent)
        with locked(log_file()):
            others = [line for line in recent() if not line.endswith(f"  {message}")]
            lines = [*others, f"{time.strftime('%Y-%m-%d %H:%M:%S')}  {message}"][-_MOST_LINES:]
            write_atomically(log_file(), "\n".join([*lines, ""]).encode(errors="replace"))


def _one_line(error: MazeError) -> str:
    return " ".join(str(error).split())


def say(text: str = "") -> None:
    """Print, even where a name has letters that the terminal lacks."""
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, "backslashreplace").decode(encoding))


def mention(text: str) -> None:
    """Print, and carry on even if the standard output has been closed."""
    with contextlib.suppress(OSError):
        say(text)
    flush_or_drop_output()


def warn(*messages: object) -> None:
    """Print each on standard error, after our name."""
    for message in messages:
        print(f"win95maze: {message}", file=sys.stderr)
