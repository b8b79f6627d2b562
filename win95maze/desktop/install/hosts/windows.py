"""Windows: a `.scr`, which is any program that knows `/s`, `/p` and `/c`.

The Windows installer brings its own. Otherwise ours is a copy of the console-less launcher that pip
or uv made, so it needs no compiler. The copy holds the path of the environment's Python.
"""

import io
import sys
from pathlib import Path

from win95maze.base.errors import MachineError
from win95maze.base.identity import APP_NAME, ICON_FILE
from win95maze.desktop.config.files import read_text
from win95maze.desktop.idle.watcher import DEFAULT_TIMEOUT
from win95maze.desktop.install.plan import Change, Fault, Plan, Request
from win95maze.desktop.install.resources.files import OwnFile
from win95maze.desktop.install.resources.shortcut import Shortcut
from win95maze.desktop.install.resources.windows import RegistryValue, SystemParameter
from win95maze.desktop.install.windows_folders import seen_by_windows, start_menu, store_package

_ICON_SIZES = [(size, size) for size in (16, 24, 32, 48, 64, 256)]
_LAUNCHER = "win95maze-saver.exe"
_POLICY_KEY = r"Software\Policies\Microsoft\Windows\Control Panel\Desktop"


def plan(request: Request) -> Plan:
    python = Path(request.python)
    # The Screen Saver dialog, like the Start menu, shows a file's name.
    saver, changes = python.with_name(f"{APP_NAME}.scr"), []
    if not saver.is_file():
        saver = seen_by_windows(request.folder / saver.name)
        changes.append(Change(OwnFile(str(saver)), read_text(_launcher_of(python)) or ""))
    # Windows lists a saver outside its own folders only while this value names it.
    changes += [
        Change(RegistryValue("SCRNSAVE.EXE"), str(saver)),
        Change(RegistryValue("ScreenSaveActive"), "1"),
    ]
    stored_timeout = RegistryValue("ScreenSaveTimeOut")
    seconds = stored_timeout.read() or "0"
    if request.timeout or not (seconds.isdecimal() and int(seconds)):
        seconds = str(request.last_timeout or DEFAULT_TIMEOUT)
        changes += [Change(stored_timeout, seconds), Change(SystemParameter("timeout"), seconds)]
    result = Plan(
        changes=[*changes, Change(SystemParameter("active"), "1")],
        try_command=f'cmd /c "{saver}" /s',
        wait=int(seconds),
        notes=["Whether it locks the screen is still up to Windows' Screen Saver Settings."],
    )
    forced, allowed = (RegistryValue(n, _POLICY_KEY) for n in ("SCRNSAVE.EXE", "ScreenSaveActive"))
    if forced.read() or allowed.read() == "0":
        cause = "a Group Policy decides this computer's screensaver"
        result.faults.append(Fault(cause, "ask its administrator"))
    return result


def menu_plan(request: Request) -> Plan:
    """A Start menu shortcut that opens the control panel, with no console."""
    launcher = _launcher_of(Path(request.python))
    icon, shortcut = (
        seen_by_windows(request.folder / f"{APP_NAME}.ico"),
        start_menu() / f"{APP_NAME}.lnk",
    )
    result = Plan(
        changes=[
            Change(OwnFile(str(icon)), icon_bytes().decode("utf-8", "surrogateescape")),
            Change(Shortcut(str(shortcut)), f"{launcher}\nsettings\n{icon}"),
        ],
        try_command=f'"{launcher}" settings',
    )
    if store_package():
        result.notes.append(
            "Windows may hide a Start menu shortcut made by the Microsoft Store's Python. "
            "If it does, use our Windows installer, or Python from python.org."
        )
    return result


def icon_bytes() -> bytes:
    """Our icon as an `.ico` file."""
    from PIL import Image

    file = io.BytesIO()
    with Image.open(ICON_FILE) as picture:
        picture.save(file, "ICO", sizes=_ICON_SIZES)
    return file.getvalue()


def _launcher_of(python: Path) -> Path:
    if sys.platform != "win32":
        return python.with_name(_LAUNCHER)  # Only a dry run comes here.
    import sysconfig

    own = Path(sysconfig.get_path("scripts", "nt_user"))  # After `pip install --user`.
    for folder in (python.parent, python.parent / "Scripts", own):
        if (folder / _LAUNCHER).is_file():
            return (folder / _LAUNCHER).resolve()  # Past any redirection by the Store's Python.
    raise MachineError(f"{_LAUNCHER} is not beside {python}; install win95maze again with pip")
