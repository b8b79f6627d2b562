"""swayidle, where the user runs it already: one more timeout in its config file.

It reads that file as well as the timeouts on its command line.
"""

import re
import shlex
import shutil
from pathlib import Path

from win95maze.base.folders import config_home
from win95maze.install.hosts.hypridle import in_hyprland, lock_dangers
from win95maze.install.launcher import autostart, fullscreen_trial, in_shell, start_and_stop
from win95maze.install.places.files import naming, read_text
from win95maze.install.plan import (
    NOT_A_LOCK,
    Change,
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

_STOCK_CONFIG = Path("/etc/swayidle/config")


def plan(request: Request) -> Plan:
    daemon = running("swayidle")
    config = _config_of(daemon)
    others = timers()
    timeout = request.timeout_before(others)
    scripts, start, stop = start_and_stop(request)
    line = shlex.join(["timeout", str(timeout), start, "resume", stop])
    result = Plan(
        changes=[*scripts, block_in(config, [line], _STOCK_CONFIG)],
        trial=fullscreen_trial(request),
        wait=timeout,
        timers=others,
        notes=["It takes effect once swayidle restarts, or you log in again.", NOT_A_LOCK],
    )
    if in_hyprland():
        result.dangers += lock_dangers(request)
    # It looks for its file through the shell's word splitting, so a space in the path hides it.
    hidden = re.search(r"\s", str(config)) is not None
    flag = f" -C {in_shell(config)}" if hidden else ""
    if not shutil.which("swayidle"):
        result.faults.append(not_installed("swayidle"))
    elif daemon and hidden and "-C" not in daemon:
        remedy = f"add this to the command that starts it:{flag}"
        result.faults.append(Fault("swayidle can't find a file with a space in its path", remedy))
    elif not daemon:
        result.changes += _starting_at_login(f"swayidle -w{flag}")
        remedy = f"run this now, and see that your desktop runs it at login: swayidle -w{flag} &"
        result.faults.append(Fault("swayidle is not running", remedy))
    return result


def timers() -> list[Timer]:
    """The user's own, from wherever swayidle may be given them."""
    daemon = running("swayidle")
    text = "\n".join(
        [_commands_in(_config_of(daemon)), _commands_in(sway_config()), " ".join(daemon)]
    )
    return daemon_timers("swayidle", map(int, re.findall(r"\btimeout\s+([0-9]{1,9})\b", text)))


def _config_of(daemon: list[str]) -> Path:
    if named := value_after(daemon, "-C"):
        return Path.home() / named
    usual, older = config_home() / "swayidle/config", Path.home() / ".swayidle/config"
    return older if older.exists() and not usual.exists() else usual


def sway_config() -> Path:
    if named := value_after(running("sway"), "-c", "--config"):
        return Path.home() / named
    usual, home = config_home() / "sway/config", Path.home()
    # In sway's own order. A new file must not hide the i3 one that it has been using.
    known = (home / ".sway/config", usual, home / ".i3/config", config_home() / "i3/config")
    return next((path for path in known if path.exists()), usual)


def _commands_in(path: Path) -> str:
    """The user's own lines of a file, less its comments."""
    text = read_text(path) or ""
    with naming(path):
        lines = without_block(text).split("\n")
    return "\n".join(line for line in lines if not line.lstrip().startswith("#"))


def _starting_at_login(command: str) -> list[Change]:
    if "kde" in current_desktops():
        return [autostart("kde", ["sh", "-c", command], OnlyShowIn="KDE;")]
    sway = sway_config()
    if sway.exists() and "swayidle" not in _commands_in(sway):
        return [block_in(sway, [f"exec {command}"])]
    return []
