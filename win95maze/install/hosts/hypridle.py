"""hypridle, for Hyprland: two more listeners in `hypridle.conf`.

On Hyprland, opening a window counts as activity and resets every idle timer. If that ended the
maze, it would start and end for ever, and the lock would never come. So the listener that starts it
has no `on-resume`, and the maze ends itself. The second only ends a maze behind a lock screen.
It has no `ignore_inhibit`, which on an older compositor crashes hypridle, and so ends all locking.
"""

import glob
import os
import re
import shutil
from pathlib import Path

from win95maze.base.folders import config_home
from win95maze.install.launcher import fullscreen_trial, start_and_stop
from win95maze.install.places.files import naming, read_text
from win95maze.install.plan import (
    Fault,
    Plan,
    Request,
    Timer,
    block_in,
    daemon_timers,
    not_installed,
)
from win95maze.install.programs import current_desktops, running, value_after
from win95maze.install.text.block import without_block
from win95maze.install.text.quoting import hyprlang_command

_STOCK_CONFIG = Path("/etc/xdg/hypr/hypridle.conf")
_TIMEOUT = re.compile(r"^[ \t]*timeout[ \t]*=[ \t]*([0-9]{1,9})\b", re.MULTILINE)
_SOURCE = re.compile(r"^[ \t]*source[ \t]*=[ \t]*([^#\0\n]*[^#\0\s])", re.MULTILINE)
_MOST_FILES = 100


def plan(request: Request) -> Plan:
    others = timers()
    timeout = request.timeout_before(others)
    scripts, start, stop = start_and_stop(request)
    listeners = [
        "listener {",
        f"    timeout = {timeout}",
        f"    on-timeout = {hyprlang_command(start)}",
        "}",
        "listener {",
        "    timeout = 2",
        f"    on-resume = {hyprlang_command(stop)}",
        "}",
    ]
    result = Plan(
        changes=[*scripts, block_in(_config(), listeners, _STOCK_CONFIG)],
        trial=fullscreen_trial(request),
        wait=timeout,
        timers=others,
        dangers=lock_dangers(request),
        notes=[
            "It takes effect once hypridle restarts, or you log in again.",
            f"The maze does not lock the screen, and your lock may come {timeout} seconds later.",
        ],
    )
    if not shutil.which("hypridle"):
        result.faults.append(not_installed("hypridle"))
    elif not running("hypridle"):
        remedy = "add this to hyprland.conf and log in again: exec-once = hypridle"
        result.faults.append(Fault("hypridle is not running", remedy))
    return result


def in_hyprland() -> bool:
    return "hyprland" in current_desktops() or "HYPRLAND_INSTANCE_SIGNATURE" in os.environ


def lock_dangers(request: Request) -> list[Fault]:
    """A fault if the installed `stop` script is one that ends the maze at any activity."""
    script = read_text(request.folder / "stop")
    if script is None or "pgrep" in script:
        return []
    cause = "this install is UNSAFE: on Hyprland it keeps the idle lock from ever coming"
    return [Fault.until_installed(cause, request.host)]


def timers() -> list[Timer]:
    """The user's own, in the config file and in those that it sources."""
    files, found = [_config() if _config().exists() else _STOCK_CONFIG], []
    for path in files:  # It grows as we go.
        text = read_text(path) or ""
        with naming(path):
            text = without_block(text)
        found += _TIMEOUT.findall(text)
        for pattern in _SOURCE.findall(text):
            whole = path.parent / os.path.expanduser(os.path.expandvars(pattern))  # noqa: PTH111
            matches = (Path(name) for name in glob.iglob(str(whole)) if os.path.isfile(name))  # noqa: PTH113, PTH207
            files += [each for each in matches if each not in files][: _MOST_FILES - len(files)]
    return daemon_timers("hypridle", map(int, found))


def _config() -> Path:
    named = value_after(running("hypridle"), "-c", "--config")
    return Path.home() / named if named else config_home() / "hypr/hypridle.conf"
