"""A program that one desktop starts at login."""

from collections.abc import Sequence

from win95maze.install.places.files import OwnFile
from win95maze.install.plan import Change, config_home
from win95maze.install.text.quoting import desktop_command, desktop_entry


def autostart(desktop: str, command: Sequence[object]) -> Change:
    entry = {
        "Name": "Win95 Maze",
        "Comment": "Starts the screensaver when you are idle",
        "Exec": desktop_command(command),
        "OnlyShowIn": f"{desktop};",
    }
    path = config_home() / f"autostart/win95maze-{desktop.lower()}.desktop"
    return Change(OwnFile(str(path)), desktop_entry(entry))
