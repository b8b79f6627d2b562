"""How hosts start us: shell scripts that hold the interpreter's path, and autostart entries."""

import os
import shlex
from collections.abc import Sequence
from pathlib import Path

from win95maze.base.folders import config_home
from win95maze.base.identity import APP_NAME
from win95maze.desktop.config.block import Block
from win95maze.desktop.install.plan import Change, Request, block_change
from win95maze.desktop.install.resources.files import OwnFile
from win95maze.desktop.install.text.quoting import (
    desktop_command,
    desktop_entry,
    is_plain,
    shell_word,
)
from win95maze.desktop.programs import LOCKERS

# Some hosts run their savers with an emptied environment, where settings and log would move.
_KEPT_VARIABLES = ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME")
_DEBIAN_SESSION = Path("/etc/X11/Xsession.d")  # It reads .xsessionrc in place of .xprofile.

_START = """\
{locked} && exit
[ -f {pid_file} ] && kill -0 "$(cat {pid_file})" 2>/dev/null && exit
# Returns at once, or an idle daemon that waits for its commands would never lock the screen.
{{
    {launcher} "$@" &
    echo $! >{pid_file}
    wait
    rm -f {pid_file}
}} &
"""
_STOP = """\
# Input that goes to a lock screen never reaches the maze behind it. Other input is left to the
# maze: it may be a volume key, or on Hyprland no input at all, but the maze's own opening.
[ -f {pid_file} ] && {locked} && kill "$(cat {pid_file})" 2>/dev/null
exit 0
"""
_LOCKED = f"""pgrep -x -U "$(id -u)" '{"|".join(LOCKERS)}' >/dev/null"""
_PID_FILE = '"$XDG_RUNTIME_DIR/win95maze-${WAYLAND_DISPLAY##*/}.pid"'


def launcher(request: Request) -> Change:
    """The script that runs win95maze with the right Python and folders."""
    exports = [
        f'[ "${name}" ] || export {name}={shlex.quote(os.environ[name])}\n'
        for name in _KEPT_VARIABLES
        if os.environ.get(name)
    ]
    # -P: a folder named win95maze where the host happens to run must not stand in for ours.
    command = f'exec {shlex.quote(request.python)} -P -m win95maze "$@"\n'
    if request.is_packaged:  # Removing the package can't remove this file, or what runs it.
        exports.insert(0, f"[ -x {request.python} ] || exit 0\n")
    return script(request.launcher, "".join([*exports, command]))


def daemon_scripts(request: Request) -> tuple[list[Change], str, str]:
    """For a Wayland idle daemon: the scripts, its command when idle, and its command on resume."""
    start, stop = request.folder / "start", request.folder / "stop"
    names = {
        "launcher": shlex.quote(str(request.launcher)),
        "pid_file": _PID_FILE,
        "locked": _LOCKED,
    }
    scripts = [
        launcher(request),
        script(start, _START.format(**names)),
        script(stop, _STOP.format(**names)),
    ]
    return scripts, f"{shell_path(start)} --fullscreen", shell_path(stop)


def fullscreen_command(request: Request) -> str:
    return f"{shell_path(request.launcher)} --fullscreen"


def shell_path(path: Path) -> str:
    return shell_word(path, Path.home())


def script(path: Path, body: str) -> Change:
    heading = "#!/bin/sh\n# Written by `win95maze install`; `win95maze uninstall` removes it.\n"
    return Change(OwnFile(str(path), executable=True), heading + body)


def desktop_exec(command: Sequence[object]) -> str:
    """The Exec of a desktop entry that runs one of our scripts."""
    # GLib looks for the program before it has undone the escapes in its name.
    return desktop_command(command if is_plain(command[0]) else ["/bin/sh", *command])


def autostart(name: str, command: Sequence[object], **keys: str) -> Change:
    """The entry that has a desktop run a command at each login. `keys` may say which desktops."""
    entry = {
        "Name": APP_NAME,
        "Comment": "Starts the screensaver when you are idle",
        "Exec": desktop_exec(command),
        **keys,
    }
    path = config_home() / f"autostart/win95maze-{name}.desktop"
    return Change(OwnFile(str(path)), desktop_entry(entry))


def x11_profile_changes(lines: Sequence[str], kind: Block = "block") -> list[Change]:
    """The changes that have a display manager run these shell commands at each X11 login."""
    files = [".xprofile", ".xsessionrc"] if _DEBIAN_SESSION.is_dir() else [".xprofile"]
    return [block_change(Path.home() / name, lines, kind=kind) for name in files]
