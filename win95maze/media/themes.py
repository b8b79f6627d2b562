"""Reading a theme's TOML file, whether it is built in or the user's."""

import re
import tomllib
from pathlib import Path

import msgspec
from msgspec.structs import replace

from win95maze.base.errors import BadInputError
from win95maze.base.folders import assets
from win95maze.base.toml_file import read_toml
from win95maze.engine.sim.scene import LOGOS, POLYHEDRA
from win95maze.engine.theme.theme import Asset, Theme
from win95maze.settings.kinds import Kind, Location, Number, Size
from win95maze.settings.schema import OPTIONS, option_name


class _Colour:
    """The kind of a key whose value is a colour."""

    wanted = 'a colour such as "#ffe8c0"'

    def parse(self, value: object, folder: Path) -> tuple[float, ...]:
        if not re.fullmatch("#[0-9a-fA-F]{6}", str(value)):
            raise ValueError
        return tuple(channel / 255 for channel in bytes.fromhex(str(value)[1:]))


class _Props(msgspec.Struct):
    """The kind of a key that replaces these props: with one file, a list of them, or nothing."""

    names: tuple[str, ...]
    kind: Location = Location("file", built_ins="sprites/*.png")

    @property
    def wanted(self) -> str:
        several = f", or a list of up to {len(self.names)}" if len(self.names) > 1 else ""
        return f"false, {self.kind.wanted}{several}"

    def parse(self, value: object, folder: Path) -> dict[str, Asset | None]:
        if value is True:
            return {}
        given = [] if value is False else value if isinstance(value, list) else [value]
        if len(given) > len(self.names):
            raise ValueError
        sources = [self.kind.parse(each, folder) for each in given]
        if not sources:
            return dict.fromkeys(self.names)
        return {name: sources[number % len(sources)] for number, name in enumerate(self.names)}


_TEXTURE, _REPEAT = OPTIONS["wall_texture"].kind, Size(1, 16)
_KINDS: dict[str, Kind | _Colour | _Props] = {
    "wall": _TEXTURE,
    "floor": _TEXTURE,
    "ceiling": _TEXTURE,
    "wall_repeat": _REPEAT,
    "floor_repeat": _REPEAT,
    "ceiling_repeat": _REPEAT,
    "rat": _Props(("rat",)),
    "start": _Props(("start",)),
    "smiley": _Props(("smiley",)),
    "logos": _Props(LOGOS),
    "picture": _Props(("still-life",)),
    "solids": _Props(POLYHEDRA, Location("file", built_ins="meshes/*.obj")),
    "solid_colour": _Colour(),
    "fog": _Colour(),
    "lamp": _Colour(),
    "ambient": Number(0.0, 1.0),
    "glow": Number(0.0, 1.0),
    "relief": Number(-1.0, 1.0),
    "gloss": Number(0.0, 1.0),
}


def read_theme(source: Asset) -> Theme:
    """A built-in theme by name, or a user's file. Its files' paths count from its own folder."""
    path = source if isinstance(source, Path) else assets("themes") / f"{source}.toml"
    # Ours are known to be UTF-8, which spares the screensaver 2 MB of decoders.
    table = read_toml(path) if path == source else tomllib.loads(path.read_text("utf-8"))
    values, props = {}, dict[str, Asset | None]()
    for key, value in table.items():
        name = option_name(key).replace("color", "colour")
        if (kind := _KINDS.get(name)) is None:
            raise BadInputError(f"{path}: a theme has no {key!r:.60}, only {', '.join(_KINDS)}")
        try:
            if isinstance(kind, _Props):
                props |= kind.parse(value, path.parent)
            else:
                values[name] = kind.parse(value, path.parent)
        except ValueError:
            raise BadInputError(f"{path}: {key} must be {kind.wanted}, not {value!r:.60}") from None
    return replace(Theme(), props=props, **values)
