"""The keys that a theme file may have, and the kind of value that each takes."""

import contextlib
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import msgspec

from win95maze.base.errors import BadInputError
from win95maze.engine.sim.scene import LOGOS, POLYHEDRA
from win95maze.engine.theme.sights import SIGHTS
from win95maze.engine.theme.theme import LANDMARKS, Asset
from win95maze.settings.kinds import Choice, Kind, Location, Number, Size, Switch
from win95maze.settings.schema import option_name

Keys = dict[str, Any]
"""Checked values, by the names of Theme's fields, and perhaps `extends` or `themes`."""


class _Colour:
    """The kind of a key whose value is a colour."""

    wanted = 'a colour such as "#ffe8c0"'

    def parse(self, value: object, folder: Path) -> tuple[float, ...]:
        if not re.fullmatch("#[0-9a-fA-F]{6}", str(value)):
            raise ValueError
        return tuple(channel / 255 for channel in bytes.fromhex(str(value)[1:]))


class _Asset(msgspec.Struct):
    """The kind of a key that names a file, or something built in. Those are too many to list."""

    built_ins: str
    wanted = "a built-in name or a file"

    def parse(self, value: object, folder: Path) -> Asset:
        location = Location("file", built_ins=self.built_ins)
        if re.fullmatch(r"#\w*", str(value)):  # A bad colour, and not a missing file.
            raise ValueError
        try:
            return location.parse(value, folder)
        except ValueError:
            raise _MisspeltError(_suggestion(value, location.names)) from None


class _MisspeltError(ValueError):
    """Its text suggests the names that may have been meant."""


class _Props(msgspec.Struct):
    """The kind of a key that replaces these props: with one file, a list of them, or nothing."""

    names: tuple[str, ...]
    kind: _Asset

    @property
    def wanted(self) -> str:
        several = f", or a list of up to {len(self.names)}" if len(self.names) > 1 else ""
        return f"false, {self.kind.wanted}{several}"

    def parse(self, value: object, folder: Path) -> dict[str, Asset | None]:
        if value is True:
            return {name: name for name in self.names}
        given = [] if value is False else value if isinstance(value, list) else [value]
        if len(given) > len(self.names):
            raise ValueError
        sources = [self.kind.parse(each, folder) for each in given]
        if not sources:
            return dict.fromkeys(self.names)
        return {name: sources[number % len(sources)] for number, name in enumerate(self.names)}


class _Either(msgspec.Struct):
    """The kind of a key that has one of several kinds of value, or may be false for none."""

    kinds: tuple[_Colour | _Asset, ...]
    may_be_false: bool = False

    @property
    def wanted(self) -> str:
        return ", or ".join([*(kind.wanted for kind in self.kinds), *["false"] * self.may_be_false])

    def parse(self, value: object, folder: Path) -> object:
        if value is False and self.may_be_false:
            return None
        for kind in self.kinds[:-1]:
            with contextlib.suppress(ValueError):
                return kind.parse(value, folder)
        return self.kinds[-1].parse(value, folder)


class _Several(msgspec.Struct):
    """The kind of a key that has one value or a list of them."""

    kind: Kind | _Asset | _Either
    least: int
    most: int

    @property
    def wanted(self) -> str:
        return f"{self.kind.wanted}, or a list of {self.least} to {self.most} of those"

    def parse(self, value: object, folder: Path) -> tuple[object, ...]:
        values = value if isinstance(value, list) else [value]
        if not self.least <= len(values) <= self.most:
            raise ValueError
        return tuple(self.kind.parse(each, folder) for each in values)


_SPRITE, _MESH, _THEME = _Asset("sprites/*.png"), _Asset("meshes/*.obj"), _Asset("themes/*.toml")
_PAINT = _Either((_Colour(), _Asset("textures/*.png")))
_REPEAT = Size(1, 16)
_KINDS: dict[str, Kind | _Colour | _Asset | _Props | _Either | _Several] = {
    "extends": _THEME,
    "themes": _Several(_THEME, 1, 16),
    "wall": _Several(_PAINT, 1, 16),
    "floor": _Several(_PAINT, 1, 4),
    "ceiling": _Several(_PAINT, 1, 4),
    "verge": _Either(_PAINT.kinds, may_be_false=True),
    "wall_height": Number(0.7, 1.5),
    "wall_thickness": Number(0.0, 0.2),
    "wall_repeat": _REPEAT,
    "floor_repeat": _REPEAT,
    "ceiling_repeat": _REPEAT,
    "rat": _Props(("rat",), _SPRITE),
    "start": _Props(("start",), _SPRITE),
    "smiley": _Props(("smiley",), _SPRITE),
    "logos": _Props(LOGOS, _SPRITE),
    "picture": _Props(("still-life",), _SPRITE),
    "solids": _Props(POLYHEDRA, _MESH),
    "landmarks": _Props(LANDMARKS, _MESH),
    "paintings": _Several(_SPRITE, 0, 32),
    "painting_share": Number(0.0, 1.0),
    "sky": Switch(),
    "clouds": Number(0.0, 1.0),
    "haze": Number(0.0, 1.0),
    "land_colour": _Colour(),
    "trees": _Several(_SPRITE, 0, 8),
    "falling": _Either((_SPRITE,), may_be_false=True),
    "falling_amount": Number(0.0, 1.0),
    "sights": _Several(Choice(SIGHTS), 0, len(SIGHTS)),
    "lantern": _Either((_SPRITE,), may_be_false=True),
    "lantern_colour": _Colour(),
    "lantern_height": Number(0.1, 1.4),
    "lantern_spacing": Number(1, 50),
    "lantern_strength": Number(0.1, 4.0),
    "flicker": Number(0.0, 1.0),
    "spotlight": Number(0.0, 4.0),
    "ambient_colour": _Colour(),
    "solid_colour": _Colour(),
    "fog": _Colour(),
    "lamp": _Either((_Colour(),), may_be_false=True),
    "ambient": Number(0.0, 1.0),
    "glow": Number(0.0, 1.0),
    "relief": Number(-1.0, 1.0),
    "gloss": Number(0.0, 1.0),
}


def parse_keys(table: dict[str, object], path: Path) -> Keys:
    """Check the keys of the theme file at `path`. Its files' paths count from its own folder."""
    keys, props = Keys(), dict[str, Asset | None]()
    for key, value in table.items():
        name = option_name(key).replace("color", "colour")
        if (kind := _KINDS.get(name)) is None:
            advice = _suggestion(name, _KINDS) or ". The keys are in docs/themes.md."
            raise BadInputError(f"{path}: a theme has no {key!r:.60}{advice}")
        try:
            if isinstance(kind, _Props):
                props |= kind.parse(value, path.parent)
            else:
                keys[name] = kind.parse(value, path.parent)
        except ValueError as error:
            advice = str(error) if isinstance(error, _MisspeltError) else ""
            message = f"{path}: {key} must be {kind.wanted}, not {value!r:.60}{advice}"
            raise BadInputError(message) from None
    return keys | {"props": props}


def _suggestion(word: object, names: Iterable[str]) -> str:
    """The end of an error message, with the names that are most like a word. It may be empty."""
    import difflib

    nearest = difflib.get_close_matches(str(word)[:60], names)
    return f". Did you mean {' or '.join(nearest)}?" if nearest else ""
