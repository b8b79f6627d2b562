"""A theme for MATE's screensaver or for Xfce's, which is a fork of it.

They list a user's own themes, but run only programs in a few system folders, and show a black
screen for any other. So the theme names a link there, which root has to make.
"""

import math
import os
import shlex
import shutil
from pathlib import Path

from win95maze.install.launcher import launcher, launcher_path
from win95maze.install.places.files import OwnFile
from win95maze.install.plan import Change, Fault, Plan, Request, data_home, not_installed
from win95maze.install.programs import user_id
from win95maze.install.text.quoting import desktop_command, desktop_entry

_FALLBACK_FOLDER = Path("/usr/libexec/xscreensaver")


def theme_id(request: Request) -> str:
    return f"screensavers-win95maze-{request.host}"


def whole_minutes(seconds: int) -> str:
    return str(math.ceil(seconds / 60))


def theme_plan(request: Request, daemon: str, settings: list[Change]) -> Plan:
    """With no `settings`, the theme is only listed, and the user is asked to pick it."""
    # One link for each user, so that nobody's screensaver runs someone else's files.
    link, program = _trusted_folder(daemon) / f"win95maze-{user_id()}", launcher_path(request)
    entry = {
        "Name": "Win95 Maze",
        "Comment": "The Windows 95 3D Maze",
        "Exec": desktop_command([link, "--root"]),
        "TryExec": str(link),
        "Categories": "Screensaver;",
        "OnlyShowIn": f"{request.host.upper()};",
    }
    theme = data_home() / f"applications/screensavers/win95maze-{request.host}.desktop"
    result = Plan(
        changes=[launcher(request), Change(OwnFile(str(theme)), desktop_entry(entry)), *settings],
        trial=f"{daemon}-command --activate",
        by_root=[str(link)],
    )
    if not shutil.which(daemon):
        result.faults.append(not_installed(daemon))
    if not settings:
        remedy = f"pick Win95 Maze in {daemon}-preferences"
        result.faults.append(Fault(f"the settings of {daemon} can't be reached", remedy))
    if os.path.realpath(link) != os.path.realpath(program):
        command = shlex.join(["sudo", "ln", "-sfn", str(program), str(link)])
        if not link.parent.is_dir():
            command = f"sudo mkdir -p {link.parent} && {command}"
        cause = f"the screen will stay black, as {daemon} runs only programs in a system folder"
        result.faults.append(Fault(cause, f"run this once:\n  {command}"))
    return result


def _trusted_folder(daemon: str) -> Path:
    """The folder of the daemon's own savers, wherever this system keeps it."""
    patterns = (f"lib*/{daemon}", f"lib*/{daemon}/{daemon}", f"lib/*-gnu*/{daemon}")
    stock = (file for pattern in patterns for file in Path("/usr").glob(f"{pattern}/popsquares"))
    return next((file.parent.resolve() for file in stock), _FALLBACK_FOLDER)
