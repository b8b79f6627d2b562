"""XScreenSaver: an entry in `~/.xscreensaver`, which its daemon rereads by itself."""

import re
import shutil
from pathlib import Path

from win95maze.desktop.config.files import read_text
from win95maze.desktop.install.launcher import launcher, shell_path
from win95maze.desktop.install.plan import Change, Fault, Plan, Request, not_installed
from win95maze.desktop.install.resources.files import OwnFile, SharedFile
from win95maze.desktop.install.text.options_xml import options_xml
from win95maze.desktop.install.text.quoting import is_plain
from win95maze.desktop.install.text.xscreensaver import value_of, with_entry
from win95maze.desktop.programs import running

_XML_FOLDERS = (
    Path("/usr/share/xscreensaver/config"),
    Path("/usr/local/share/xscreensaver/config"),
)
_DEFAULT_TIMEOUT = "0:10:00"


def plan(request: Request) -> Plan:
    program, xml_file = request.launcher, request.folder / "win95maze.xml"
    # XScreenSaver takes the first word for the program, whatever the quotes say.
    command = str(program) if is_plain(program) else f"/bin/sh {shell_path(program)}"
    settings = SharedFile(str(Path.home() / ".xscreensaver"), "xscreensaver")
    text = with_entry(settings.read() or "", command, request.timeout)
    result = Plan(
        changes=[
            launcher(request),
            Change(OwnFile(str(xml_file)), options_xml()),
            Change(settings, text),
        ],
        try_command="xscreensaver-command -activate",
        wait=_seconds(value_of(text, "timeout") or _DEFAULT_TIMEOUT),
    )
    if not shutil.which("xscreensaver"):
        result.faults.append(not_installed("xscreensaver"))
    elif not running("xscreensaver"):
        remedy = "run this now, and have your desktop run it at login: xscreensaver --no-splash &"
        result.faults.append(Fault("xscreensaver is not running", remedy))
    folder = next(filter(Path.is_dir, _XML_FOLDERS), None)
    if folder and is_plain(program) and not request.is_packaged:  # The package has that page.
        result.by_root.append(str(copy := folder / xml_file.name))
        if read_text(copy) != options_xml():
            result.notes.append(
                "Optional, for a page of options in xscreensaver-settings:\n"
                f"  sudo install -m 644 {xml_file} {copy}"
            )
    return result


def _seconds(timeout: str) -> int | None:
    """XScreenSaver writes H:MM:SS, and reads a lone number as minutes."""
    if found := re.fullmatch(r"([0-9]{1,4})(?::([0-9]{1,2}):([0-9]{1,2}))?", timeout):
        first, minutes, seconds = map(int, found.groups("0"))
        return 3600 * first + 60 * minutes + seconds if found[2] else 60 * first
    return None
