"""The plan for the entry in the system's menu, which opens the control panel."""

import io
import platform
import plistlib
import sys
from pathlib import Path

from win95maze.base.folders import data_home
from win95maze.base.identity import APP_ID, APP_NAME, ICON_FILE
from win95maze.desktop.config.files import read_text
from win95maze.desktop.install.hosts import windows
from win95maze.desktop.install.launcher import desktop_exec, launcher, script, shell_path
from win95maze.desktop.install.plan import Change, Plan, Request
from win95maze.desktop.install.resources.files import OwnFile
from win95maze.desktop.install.text.quoting import action_id, desktop_actions, desktop_entry

MENU = "none"
"""Its name as a target: `--host none` installs it alone."""


def plan(request: Request) -> Plan:
    if sys.platform == "win32":
        return windows.menu_plan(request)
    if request.is_packaged:
        return Plan(changes=[], try_command="win95maze settings")
    program = request.launcher
    entry = _bundle(program) if sys.platform == "darwin" else _desktop_file(program)
    return Plan(changes=[launcher(request), *entry], try_command=f"{shell_path(program)} settings")


def menu_entry(program: Path | str, icon: Path | str) -> str:
    """The text of the menu entry, on Linux."""
    actions = {
        "Preview": desktop_exec([program, "--fullscreen"]),
        "Play": desktop_exec([program, "play"]),
        "Photo Frame": desktop_exec([program, "frame"]),
    }
    entry = {
        "Name": APP_NAME,
        "GenericName": "Screensaver",
        "Comment": "Set up the 3D Maze screensaver, or play its games",
        "Exec": desktop_exec([program, "settings"]),
        "Icon": str(icon),
        "Categories": "Utility;",
        "Keywords": "screensaver;screen;saver;maze;3D;game;photo;frame;slideshow;",
        "StartupWMClass": APP_ID,
        "Actions": "".join(f"{action_id(name)};" for name in actions),
    }
    return desktop_entry(entry) + desktop_actions(actions)


def _desktop_file(program: Path) -> list[Change]:
    # By its path: a bare name is missed where the user's icon theme has an old cache.
    icon = data_home() / f"icons/hicolor/256x256/apps/{APP_ID}.png"
    path = data_home() / f"applications/{APP_ID}.desktop"
    return [
        Change(OwnFile(str(icon)), read_text(ICON_FILE) or ""),
        Change(OwnFile(str(path)), menu_entry(program, icon)),
    ]


def _bundle(program: Path) -> list[Change]:
    from PIL import Image

    contents = Path.home() / f"Applications/{APP_NAME}.app/Contents"
    facts = {
        "CFBundleName": APP_NAME,
        "CFBundleIdentifier": f"local.{APP_ID}",
        "CFBundlePackageType": "APPL",
        "CFBundleExecutable": APP_ID,
        "CFBundleIconFile": APP_ID,
        # A script has no architecture, so macOS would pick Rosetta, where our libraries don't load.
        "LSArchitecturePriority": [platform.machine()],
    }
    with Image.open(ICON_FILE) as icon:
        sharp = [icon.resize((2**n, 2**n), Image.Resampling.NEAREST) for n in range(5, 11)]
        icon.save(icns := io.BytesIO(), "ICNS", append_images=sharp)
    return [
        script(contents / "MacOS" / APP_ID, f"exec {shell_path(program)} settings\n"),
        Change(OwnFile(str(contents / "Info.plist")), plistlib.dumps(facts).decode()),
        Change(
            OwnFile(str(contents / f"Resources/{APP_ID}.icns")),
            icns.getvalue().decode(errors="surrogateescape"),
        ),
    ]
