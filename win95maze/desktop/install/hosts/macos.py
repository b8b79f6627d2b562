"""macOS: a LaunchAgent runs our idle watcher. A real `.saver` is a signed native plug-in."""

import plistlib
import shutil
from pathlib import Path

from win95maze.base.errors import BadInputError
from win95maze.desktop.idle.watcher import DEFAULT_TIMEOUT
from win95maze.desktop.install.launcher import fullscreen_command, launcher
from win95maze.desktop.install.plan import NOT_A_LOCK, Change, Fault, Plan, Request
from win95maze.desktop.install.resources.files import OwnFile
from win95maze.desktop.install.resources.services import LaunchAgent

_LABEL = "local.win95maze.watch"


def plan(request: Request) -> Plan:
    timeout, program = request.last_timeout or DEFAULT_TIMEOUT, request.launcher
    job = {
        "Label": _LABEL,
        "ProgramArguments": [str(program), "watch", "--timeout", str(timeout)],
        "RunAtLoad": True,
        "KeepAlive": {"SuccessfulExit": False},
        "LimitLoadToSessionType": "Aqua",
        "ProcessType": "Interactive",  # Or the maze, its child, would be throttled.
    }
    try:
        text = plistlib.dumps(job).decode()
    except ValueError:
        raise BadInputError(f"a LaunchAgent can't name {str(program)!r}; rename it") from None
    plist = str(Path.home() / f"Library/LaunchAgents/{_LABEL}.plist")
    result = Plan(
        changes=[launcher(request), Change(OwnFile(plist), text)],
        try_command=fullscreen_command(request),
        wait=timeout,
        notes=[
            "In System Settings, Lock Screen, let the system's own screen saver and display sleep"
            " come later than that.",
            NOT_A_LOCK,
        ],
    )
    if shutil.which("launchctl"):
        result.changes.append(Change(LaunchAgent(_LABEL, plist), "loaded"))
    else:
        remedy = "run win95maze uninstall --host macos, and name another host"
        result.faults.append(Fault("this is not macOS, so nothing will start the maze", remedy))
    return result
