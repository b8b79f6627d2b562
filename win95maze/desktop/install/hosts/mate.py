"""MATE's screensaver: a desktop entry for the maze, chosen through GSettings. Xfce's is a fork.

Both list a user's own entries, but run only programs in a few system folders, and show a black
screen for any other. So the entry names a link there, which root has to make. The Linux
packages bring an entry and a program of their own, and need no link.
"""

import math
import os
import shutil
from pathlib import Path

from win95maze.base.folders import data_home
from win95maze.base.identity import APP_NAME
from win95maze.desktop.config.stores import GSetting
from win95maze.desktop.install import packaged
from win95maze.desktop.install.launcher import launcher
from win95maze.desktop.install.plan import Change, Fault, Plan, Request, not_installed
from win95maze.desktop.install.resources.files import OwnFile
from win95maze.desktop.install.text.quoting import desktop_command, desktop_entry
from win95maze.desktop.programs import user_id

_SCHEMA = "org.mate.screensaver"
_DAEMONS = {"mate": "mate-screensaver", "xfce": "xfce4-screensaver"}
_FALLBACK_FOLDER = Path("/usr/libexec/xscreensaver")


def plan(request: Request) -> Plan:
    mode = GSetting(_SCHEMA, "mode")
    settings = [
        Change(GSetting(_SCHEMA, "themes"), f"['{saver_id(request)}']"),
        Change(mode, "'single'"),
        Change(GSetting(_SCHEMA, "idle-activation-enabled"), "true"),
    ]
    delay = GSetting("org.mate.session", "idle-delay")
    if request.timeout and delay.read():
        settings.append(Change(delay, whole_minutes(request.timeout)))
    result = saver_entry_plan(request, settings if mode.read() else [])
    result.wait = 60 * (int(whole_minutes(request.timeout or 0)) or delay.number()) or None
    return result


def saver_id(request: Request) -> str:
    is_ours = _has_own_entry(request)
    return f"screensavers-win95maze-{request.target}" if is_ours else packaged.SAVER_ID


def saver_entry(program: Path | str, *desktops: str) -> str:
    """The text of the entry that lists the maze among these desktops' screensavers."""
    entry = {
        "Name": APP_NAME,
        "Comment": "The Windows 95 3D Maze",
        "Exec": desktop_command([program, "--root"]),
        "TryExec": str(program),
        "Categories": "Screensaver;",
        "OnlyShowIn": "".join(f"{desktop};" for desktop in desktops),
    }
    return desktop_entry(entry)


def whole_minutes(seconds: int) -> str:
    return str(math.ceil(seconds / 60))


def saver_entry_plan(request: Request, settings: list[Change]) -> Plan:
    """The plan for either daemon. With no `settings`, the user is asked to pick the entry."""
    daemon = _DAEMONS[request.target]
    result = Plan(
        changes=[launcher(request), *settings], try_command=f"{daemon}-command --activate"
    )
    if not shutil.which(daemon):
        result.faults.append(not_installed(daemon))
    if not settings:
        remedy = f"pick Win95 Maze in {daemon}-preferences"
        result.faults.append(Fault(f"the settings of {daemon} can't be reached", remedy))
    if not _has_own_entry(request):
        return result
    link, program = _link_for(request), request.launcher
    entry_file = data_home() / f"applications/screensavers/win95maze-{request.target}.desktop"
    entry = Change(OwnFile(str(entry_file)), saver_entry(link, request.target.upper()))
    result.changes.insert(1, entry)
    result.by_root.append(str(link))
    if not _is_linked(request):
        mkdir = () if link.parent.is_dir() else (("mkdir", "-p", str(link.parent)),)
        commands = (*mkdir, ("ln", "-sfn", str(program), str(link)))
        cause = f"the screen will stay black, as {daemon} runs only programs in a system folder"
        result.faults.append(Fault(cause, as_root=commands))
    return result


def _has_own_entry(request: Request) -> bool:
    """Not if the package has one. But a link that the user made earlier goes on working."""
    return not request.is_packaged or _is_linked(request)


def _is_linked(request: Request) -> bool:
    return os.path.realpath(_link_for(request)) == os.path.realpath(request.launcher)


def _link_for(request: Request) -> Path:
    """There is one for each user, so that nobody's screensaver runs someone else's files."""
    return _trusted_folder(_DAEMONS[request.target]) / f"win95maze-{user_id()}"


def _trusted_folder(daemon: str) -> Path:
    """The folder of the daemon's own savers, wherever this system keeps it."""
    patterns = (f"lib*/{daemon}", f"lib*/{daemon}/{daemon}", f"lib/*-gnu*/{daemon}")
    stock = (file for pattern in patterns for file in Path("/usr").glob(f"{pattern}/popsquares"))
    return next((file.parent.resolve() for file in stock), _FALLBACK_FOLDER)
