"""Set up and run the maze. Any arguments go to `win95maze`."""

import os
import subprocess
import sys
from pathlib import Path

from environment import DEVELOPMENT, prepare

_NAMES_NO_COMMAND = """
import sys
from win95maze.commands.start import command_in
sys.exit(bool(command_in(sys.argv[1:]) or {"-h", "--help", "--version"} & set(sys.argv)))
"""


def main(arguments: list[str]) -> int:
    # The encoders are a large download, so they wait until someone asks for a video.
    wants_video = any(word.lower().endswith((".mp4", ".webm")) for word in arguments)
    python = str(prepare(DEVELOPMENT, "video" if wants_video else ""))
    win95maze = [python, "-P", "-m", "win95maze"]
    if not _has_display() and _shows_the_maze(python, arguments):
        return _save_picture(win95maze, arguments)
    if os.name == "posix":  # So that a signal for us reaches the maze. Windows has no true exec.
        os.execv(python, [*win95maze, *arguments])
    return subprocess.run([*win95maze, *arguments]).returncode


def _has_display() -> bool:
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))


def _shows_the_maze(python: str, arguments: list[str]) -> bool:
    """Only the program knows its commands from the values of its options."""
    question = [python, "-P", "-c", _NAMES_NO_COMMAND, *arguments]
    return not subprocess.run(question, capture_output=True).returncode


def _save_picture(win95maze: list[str], arguments: list[str]) -> int:
    picture = Path("win95maze.png").absolute()
    options = [argument for argument in arguments if argument != "--fullscreen"]
    status = subprocess.run([*win95maze, "render", str(picture), *options]).returncode
    if status == 0:
        print(f"There is no display, so here is a picture instead: {picture}")
    return status


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
