"""The files by which a desktop, a shell and the screensaver daemons find the packaged maze."""

import gzip
import os
import subprocess
import sys
from pathlib import Path

from bundle.tools import PROJECT
from PIL import Image

from win95maze.base.identity import APP_ID, APP_NAME, ICON_FILE
from win95maze.desktop.install import packaged
from win95maze.desktop.install.hosts.mate import saver_entry
from win95maze.desktop.install.menu import menu_entry
from win95maze.desktop.install.text.options_xml import options_xml

COMPONENT = "org.win95maze.Win95Maze"
"""Not plain `win95maze`: an earlier install's own entry has that name, and would hide ours."""
DESCRIPTION = (
    "Walk a brick maze as in 1995, a hedge garden whose light follows your clock, a dungeon, or a "
    "museum of your own photos. It is also a live wallpaper, a photo frame and five maze games."
)
_COMMAND = f'#!/bin/sh\nexec {packaged.PYTHON} -P -m win95maze "$@"\n'
_METAINFO = f"""\
<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>{COMPONENT}</id>
  <name>{APP_NAME}</name>
  <summary>{PROJECT["description"]}</summary>
  <description><p>{DESCRIPTION}</p></description>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT AND GPL-3.0-only</project_license>
  <launchable type="desktop-id">{COMPONENT}.desktop</launchable>
  <provides><binary>win95maze</binary></provides>
  <content_rating type="oars-1.1"/>
</component>
"""


def write(root: Path) -> None:
    """Write them under a folder that stands for `/`. None of them turns anything on."""
    texts = {
        "usr/bin/win95maze": _COMMAND,
        packaged.SAVER.lstrip("/"): _COMMAND,
        f"usr/share/applications/{COMPONENT}.desktop": menu_entry("win95maze", APP_ID),
        f"usr/share/applications/screensavers/{APP_ID}.desktop": saver_entry(
            packaged.SAVER, "MATE", "XFCE"
        ),
        f"usr/share/xscreensaver/config/{APP_ID}.xml": options_xml(),
        f"usr/share/metainfo/{COMPONENT}.metainfo.xml": _METAINFO,
        "usr/share/bash-completion/completions/win95maze": _printed("completion", "bash"),
        "usr/share/zsh/site-functions/_win95maze": _printed("completion", "zsh"),
    }
    for name, text in texts.items():
        _made(root / name).write_text(text, "utf-8")
        (root / name).chmod(0o755 if text == _COMMAND else 0o644)
    manual = gzip.compress(_manual().encode(), mtime=0)
    _made(root / "usr/share/man/man6/win95maze.6.gz").write_bytes(manual)
    with Image.open(ICON_FILE) as icon:
        for side in (64, 128, 256):
            path = root / f"usr/share/icons/hicolor/{side}x{side}/apps/{APP_ID}.png"
            icon.reduce(icon.width // side).save(_made(path))


def _made(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def _printed(*words: str) -> str:
    command = [sys.executable, "-m", "win95maze", *words]
    return subprocess.check_output(command, env=os.environ | {"COLUMNS": "72"}, text=True)


def _manual() -> str:
    """The manual page, which is the program's own help."""
    lines = [f'.TH WIN95MAZE 6 "" "win95maze {PROJECT["version"]}"', ".SH NAME"]
    lines += [f"win95maze \\- {PROJECT['description']}", ".SH DESCRIPTION", DESCRIPTION]
    for heading, words in (("COMMANDS", ["help"]), ("OPTIONS", ["help", "options"])):
        text = _printed(*words).replace("\\", "\\e").replace("-", "\\-")
        lines += [f".SH {heading}", ".nf", *(f"\\&{line}" for line in text.splitlines()), ".fi"]
    lines += [".SH SEE ALSO", "The whole manual is in /usr/share/doc/win95maze."]
    return "\n".join([*lines, ""])
