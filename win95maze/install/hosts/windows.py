"""Windows: a `.scr`, which is any program that knows `/s`, `/p` and `/c`.

Ours is a copy of the console-less launcher that pip or uv made, so it needs no compiler. The copy
holds the path of the environment's Python.
"""

import sys
from pathlib import Path

from win95maze.base.errors import MachineError
from win95maze.install.idle.watcher import DEFAULT_TIMEOUT
from win95maze.install.places.files import OwnFile, read_text
from win95maze.install.places.windows import RegistryValue, SystemParameter
from win95maze.install.plan import Change, Fault, Plan, Request

_LAUNCHER = "win95maze-saver.exe"
_POLICY_KEY = r"Software\Policies\Microsoft\Windows\Control Panel\Desktop"


def plan(request: Request) -> Plan:
    saver = request.folder / "Win95 Maze.scr"  # The Screen Saver dialog shows the file's name.
    changes = [
        Change(OwnFile(str(saver)), _launcher_of(Path(request.python))),
        Change(RegistryValue("SCRNSAVE.EXE"), str(saver)),
        Change(RegistryValue("ScreenSaveActive"), "1"),
    ]
    stored_timeout = RegistryValue("ScreenSaveTimeOut")
    if request.timeout or stored_timeout.read() in (None, "", "0"):
        seconds = str(request.last_timeout or DEFAULT_TIMEOUT)
        changes += [Change(stored_timeout, seconds), Change(SystemParameter("timeout"), seconds)]
    result = Plan(
        changes=[*changes, Change(SystemParameter("active"), "1")],
        trial=f'cmd /c "{saver}" /s',
        notes=["Whether it locks the screen is still up to Windows' Screen Saver Settings."],
    )
    forced, allowed = (RegistryValue(n, _POLICY_KEY) for n in ("SCRNSAVE.EXE", "ScreenSaveActive"))
    if forced.read() or allowed.read() == "0":
        cause = "a Group Policy decides this computer's screensaver"
        result.faults.append(Fault(cause, "ask its administrator"))
    return result


def _launcher_of(python: Path) -> str:
    if sys.platform != "win32":
        return ""  # Only a dry run comes here.
    import sysconfig

    own = Path(sysconfig.get_path("scripts", "nt_user"))  # After `pip install --user`.
    for folder in (python.parent, python.parent / "Scripts", own):
        if launcher := read_text(folder / _LAUNCHER):
            return launcher
    raise MachineError(f"{_LAUNCHER} is not beside {python}; install win95maze again with pip")
