"""The kinds of value that an option can have.

`parse` takes a flag's text or a TOML value, and raises ValueError unless it is what `wanted` says.
Relative paths count from `folder`.
"""

import os
import re
from pathlib import Path
from typing import Literal

import msgspec

from win95maze.base.folders import assets


class Switch(msgspec.Struct, frozen=True):
    wanted = "true or false"
    placeholder = ""

    def parse(self, value: object, folder: Path) -> bool:
        return msgspec.convert(value, bool, strict=False)


class Choice(msgspec.Struct, frozen=True):
    names: tuple[str, ...]
    placeholder = "NAME"

    @property
    def wanted(self) -> str:
        return f"one of {', '.join(self.names)}"

    def parse(self, value: object, folder: Path) -> str:
        name = str(value).strip().lower()  # In TOML, `preset = 1995` is a number.
        if name not in self.names:
            raise ValueError
        return name


class Number(msgspec.Struct, frozen=True):
    """A number in a range. It must be whole if the bounds are."""

    least: float
    most: float
    placeholder = "N"

    @property
    def whole(self) -> bool:
        return isinstance(self.least, int)

    @property
    def wanted(self) -> str:
        return f"a {'whole ' if self.whole else ''}number from {self.least} to {self.most}"

    def parse(self, value: object, folder: Path) -> float:
        number = int(str(value)) if self.whole else float(str(value))
        if not self.least <= number <= self.most:
            raise ValueError
        return number


class Size(msgspec.Struct, frozen=True):
    least: int
    most: int
    placeholder = "WxH"

    @property
    def wanted(self) -> str:
        return f"WIDTHxHEIGHT, each from {self.least} to {self.most}"

    def parse(self, value: object, folder: Path) -> tuple[int, int]:
        """Read `WxH`, a list of two numbers, or one number for a square."""
        sides = value if isinstance(value, list | tuple) else re.split("[xX×]", str(value))
        width, height = (int(str(side)) for side in (sides if len(sides) > 1 else sides * 2))
        if not self.least <= min(width, height) <= max(width, height) <= self.most:
            raise ValueError
        return width, height


class Symbols(msgspec.Struct, frozen=True):
    wanted = "a symbol such as 1 or X, or several with commas between"
    placeholder = "SYMBOL"

    def parse(self, value: object, folder: Path) -> str:
        # In TOML, `wall_symbol = 1` is a number.
        if type(value) not in (str, int) or not re.fullmatch(r"[^,\n]+(,[^,\n]+)*", str(value)):
            raise ValueError
        return str(value)


class Location(msgspec.Struct, frozen=True):
    """A path, or the name of something built in. Whether it exists is checked on opening."""

    what: Literal["file", "folder"]
    keywords: tuple[str, ...] = ()
    built_ins: str = ""
    """A pattern for built-in files that may be given by name, such as `themes/*.toml`."""

    @property
    def names(self) -> tuple[str, ...]:
        folder, _, pattern = self.built_ins.partition("/")
        files = sorted(assets(folder).glob(pattern)) if pattern else []
        return (*(file.stem for file in files), *self.keywords)

    @property
    def placeholder(self) -> str:
        return "DIR" if self.what == "folder" else "NAME|FILE" if self.built_ins else "FILE"

    @property
    def wanted(self) -> str:
        return f"{', '.join(self.names)} or a {self.what}" if self.names else f"a {self.what}"

    def parse(self, value: object, folder: Path) -> str | Path:
        # Encoding raises ValueError too, for a name that this locale can't spell.
        if not isinstance(value, str | Path) or not value or b"\0" in os.fsencode(value):
            raise ValueError
        names = self.names if isinstance(value, str) else ()
        if value in names:
            return str(value)
        if len(names) > 1 and _is_word(str(value)) and not os.path.lexists(folder / value):
            return Choice(names).parse(value, folder)  # Not a file, so a misspelt name.
        try:
            return folder / Path(value).expanduser()
        except RuntimeError:  # A name that starts with a tilde but is nobody's home.
            return folder / value


class Folders(msgspec.Struct, frozen=True):
    """One folder, or a list of them."""

    what: Literal["folder"] = "folder"
    wanted = "a folder, or several"
    placeholder = "DIR"

    def parse(self, value: object, folder: Path) -> tuple[Path, ...] | None:
        given = value if isinstance(value, list | tuple) else [value]
        paths = (Path(Location("folder").parse(each, folder)) for each in given)
        return tuple(dict.fromkeys(paths)) or None


def _is_word(text: str) -> bool:
    return bool(re.fullmatch(r"[\w -]+\.?", text))


Kind = Switch | Choice | Number | Size | Symbols | Location | Folders
