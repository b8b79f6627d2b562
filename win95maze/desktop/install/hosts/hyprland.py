"""Having Hyprland run a command at login, in either of its configuration languages."""

import os
import re
from pathlib import Path

from win95maze.base.folders import config_home
from win95maze.desktop.config.files import read_text
from win95maze.desktop.install.text.quoting import hyprlang_command, lua_string
from win95maze.desktop.programs import running, value_after


def config_file() -> Path:
    """The file that Hyprland reads. From 0.55 a Lua file wins over the older kind."""
    flag = value_after(running("Hyprland") or running("hyprland"), "-c", "--config")
    if named := flag or os.environ.get("HYPRLAND_CONFIG"):
        return Path.home() / named
    lua = config_home() / "hypr/hyprland.lua"
    return lua if lua.exists() else lua.with_suffix(".conf")


def can_add_to(config: Path) -> bool:
    """Whether we can append to the config.

    A new file would hide Hyprland's defaults, and in Lua nothing may follow a last `return`.
    """
    text = read_text(config)
    return text is not None and not re.search(r"^return\b", text, re.MULTILINE)


def at_start(config: Path, shell_command: str) -> str:
    """The line for that file which runs a command once, at login."""
    if config.suffix == ".lua":
        return f'hl.on("hyprland.start", function() hl.exec_cmd({lua_string(shell_command)}) end)'
    return f"exec-once = {hyprlang_command(shell_command)}"
