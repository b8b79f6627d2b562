"""Set up and run the maze. Any arguments go to `win95maze`."""

import os
import subprocess
import sys
from pathlib import Path

from environment import DEVELOPMENT, prepare


def has_display() -> bool:
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))


def main(arguments: list[str]) -> int:
    win95maze = [str(prepare(DEVELOPMENT)), "-m", "win95maze"]
    is_plain_run = not arguments or arguments[0].startswith("--")
    if has_display() or not is_plain_run or "--help" in arguments:
        return subprocess.run([*win95maze, *arguments]).returncode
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
