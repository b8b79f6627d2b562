"""A theme is a small TOML file: three textures, and how modern lighting falls on them."""

import re
import tomllib
from pathlib import Path

import msgspec

from win95maze.base.errors import BadInputError
from win95maze.base.folders import assets
from win95maze.base.toml_file import read_toml
from win95maze.settings.kinds import Kind, Number
from win95maze.settings.schema import OPTIONS


class _Colour:
    wanted = 'a colour such as "#ffe8c0"'

    def parse(self, value: object, folder: Path) -> tuple[float, ...]:
        if not re.fullmatch("#[0-9a-fA-F]{6}", str(value)):
            raise ValueError
        return tuple(channel / 255 for channel in bytes.fromhex(str(value)[1:]))


_TEXTURE = OPTIONS["wall_texture"].kind
_KINDS: dict[str, Kind | _Colour] = {
    "wall": _TEXTURE,
    "floor": _TEXTURE,
    "ceiling": _TEXTURE,
    "fog": _Colour(),
    "lamp": _Colour(),
    "ambient": Number(0.0, 1.0),
    "glow": Number(0.0, 1.0),
    "relief": Number(-1.0, 1.0),
}


class Theme(msgspec.Struct, frozen=True):
    wall: str | Path = "brick"
    floor: str | Path = "wood"
    ceiling: str | Path = "tiles"
    fog: tuple[float, float, float] = (0.02, 0.02, 0.03)
    lamp: tuple[float, float, float] = (1.0, 0.94, 0.85)
    ambient: float = 0.25
    """The light that is there without the lamp."""
    glow: float = 1.0
    """Texels that are brighter than this shine by their own light."""
    relief: float = 0.0
    """How far bright texels stand out of the wall, or if negative, sink into it."""

    @property
    def textures(self) -> tuple[str | Path, ...]:
        return self.wall, self.floor, self.ceiling


def built_in_themes() -> list[str]:
    return sorted(path.stem for path in assets("themes").glob("*.toml"))


def read_theme(source: str | Path) -> Theme:
    """A built-in theme by name, or a user's file. Its images' paths count from its own folder."""
    path = source if isinstance(source, Path) else assets("themes") / f"{source}.toml"
    # Ours are known to be UTF-8, which spares the screensaver 2 MB of decoders.
    table = read_toml(path) if path == source else tomllib.loads(path.read_text("utf-8"))
    values = {}
    for key, value in table.items():
        kind = _KINDS.get(key.lower())
        if kind is None:
            raise BadInputError(f"{path}: a theme has no {key!r:.60}, only {', '.join(_KINDS)}")
        try:
            values[key.lower()] = kind.parse(value, path.parent)
        except ValueError:
            raise BadInputError(f"{path}: {key} must be {kind.wanted}, not {value!r:.60}") from None
    return msgspec.structs.replace(Theme(), **values)
