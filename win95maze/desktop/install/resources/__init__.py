"""The resources that an install changes: files, desktop settings and background processes.

Each can `read` its value as text (None if it has none), `write` one, and `describe` a change.
Records store them, so a kind's tag and fields must never change.
"""

from win95maze.desktop.config.stores import GSetting, XfconfProperty
from win95maze.desktop.install.resources.files import OwnFile, SharedFile
from win95maze.desktop.install.resources.services import LaunchAgent, RunningWallpaper, Watcher
from win95maze.desktop.install.resources.shortcut import Shortcut
from win95maze.desktop.install.resources.windows import RegistryValue, SystemParameter

File = OwnFile | SharedFile | Shortcut
Setting = GSetting | XfconfProperty | RegistryValue | SystemParameter
Resource = File | Setting | Watcher | LaunchAgent | RunningWallpaper
