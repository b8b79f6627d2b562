"""MATE's screensaver: a desktop entry for the maze, chosen through GSettings. Xfce's is a fork.

Both list a user's own entries, but run only programs in a few system folders, and show a black
screen for any other. So the entry names a link there, which root has to make.
"""

import math
import os
import shutil
from pathlib import Path

from win95maze.base.folders import data_home
from win95maze.base.identity import APP_NAME
from win95maze.desktop.config.stores import GSetting
from win95maze.desktop.install.launcher import launcher
from win95maze.desktop.install.plan import Change, Fault, Plan, Request, not_installed
from win95maze.desktop.install.resources.files import OwnFile
from win95maze.desktop.install.text.quoting import desktop_command, desktop_entry
from win95maze.desktop.programs import user_id

_SCHEMA = "org.mate.screensaver"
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
    result = saver_entry_plan(request, "mate-screensaver", settings if mode.read() else [])
    result.wait = 60 * (int(whole_minutes(request.timeout or 0)) or delay.number()) or None
    return result


def saver_id(request: Request) -> str:
    return f"screensavers-win95maze-{request.target}"


def whole_minutes(seconds: int) -> str:
    return str(math.ceil(seconds / 60))


def saver_entry_plan(request: Request, daemon: str, settings: list[Change]) -> Plan:
    """The plan for either daemon. With no `settings`, the user is asked to pick the entry."""
    # One link for each user, so that nobody's screensaver runs someone else's files.
    link, program = _trusted_folder(daemon) / f"win95maze-{user_id()}", request.launcher
    entry = {
        "Name": APP_NAME,
        "Comment": "The Windows 95 3D Maze",
        "Exec": desktop_command([link, "--root"]),
        "TryExec": str(link),
        "Categories": "Screensaver;",
        "OnlyShowIn": f"{request.target.upper()};",
    }
    entry_file = data_home() / f"applications/screensavers/win95maze-{request.target}.desktop"
    result = Plan(
        changes=[
            launcher(request),
            Change(OwnFile(str(entry_file)), desktop_entry(entry)),
            *settings,
        ],
        try_command=f"{daemon}-command --activate",
        by_root=[str(link)],
    )
    if not shutil.which(daemon):
        result.faults.append(not_installed(daemon))
    if not settings:
        remedy = f"pick Win95 Maze in {daemon}-preferences"
        result.faults.append(Fault(f"the settings of {daemon} can't be reached", remedy))
    if os.path.realpath(link) != os.path.realpath(program):
        mkdir = () if link.parent.is_dir() else (("mkdir", "-p", str(link.parent)),)
        commands = (*mkdir, ("ln", "-sfn", str(program), str(link)))
        cause = f"the screen will stay black, as {daemon} runs only programs in a system folder"
        result.faults.append(Fault(cause, as_root=commands))
    return result


def _trusted_folder(daemon: str) -> Path:
    """The folder of the daemon's own savers, wherever this system keeps it."""
    patterns = (f"lib*/{daemon}", f"lib*/{daemon}/{daemon}", f"lib/*-gnu*/{daemon}")
    stock = (file for pattern in patterns for file in Path("/usr").glob(f"{pattern}/popsquares"))
    return next((file.parent.resolve() for file in stock), _FALLBACK_FOLDER)
