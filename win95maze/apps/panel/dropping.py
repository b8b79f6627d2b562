"""Choosing the option for each file or folder that is dropped on the panel."""

import os
from collections.abc import Sequence
from pathlib import Path

from win95maze.base.errors import BadInputError
from win95maze.engine.theme.meshes import MODEL_SUFFIXES
from win95maze.settings.kinds import THEME_FILE

_BY_SUFFIX = {".toml": "theme", **dict.fromkeys(MODEL_SUFFIXES, "solid_model")}
_PHOTOS = (".jpg", ".jpeg", ".heic", ".webp")


def options_for(paths: Sequence[str]) -> dict[str, list[str]]:
    """Sort paths by option. An unknown kind of file counts as a maze, for its reader to check."""
    options: dict[str, list[str]] = {}
    for path in paths:
        suffix = Path(path).suffix.lower()
        name = _BY_SUFFIX.get(suffix, "maze")
        if os.path.isdir(path):  # noqa: PTH112 (Path's can raise)
            name = "theme" if os.path.lexists(Path(path, THEME_FILE)) else "pictures"
        if (name in options and name != "pictures") or (name == "maze" and suffix in _PHOTOS):
            raise BadInputError(
                "Drop one maze or one theme at a time. For photos, drop their folder. "
                "For a photo of a maze, use Browse on the Maze page."
            )
        options.setdefault(name, []).append(path)
    return options
