"""Reading the TOML that people write: settings and themes."""

import re
import tomllib
from pathlib import Path, PureWindowsPath
from typing import Any

from win95maze.base.errors import BadInputError
from win95maze.base.files import decode_text, read_bytes

_MOST_BYTES = 2**18
_QUOTES = r"""Text goes in quotes, as in size = "9x9", and a Windows path in single ones: 'C:\a'."""
_DECIMAL_COMMA = re.compile(r"^([\w-]+ *= *)(-?\d+,\d+)(?= *(#|$))", re.MULTILINE)
_MOST_DOTS = 250
"""In one line. tomllib's time and memory grow with the square of the number of dots in a key."""


def read_toml_text(path: Path) -> str:
    """A file's text. A number with a decimal comma, which TOML lacks, is put in quotes."""
    return _DECIMAL_COMMA.sub(r'\1"\2"', decode_text(read_bytes(path, _MOST_BYTES)))


def read_toml(path: Path) -> dict[str, Any]:
    """A file's table. A mistake in it is a BadInputError that shows where it is."""
    text = read_toml_text(path)
    lines = text.split("\n")
    too_deep = BadInputError(f"{path} is nested too deeply")
    if any(line.count(".") > _MOST_DOTS for line in lines):
        raise too_deep
    try:
        table = tomllib.loads(text)
        repr(table)  # Errors quote values, and Python won't print a number of 5,000 digits.
    except ValueError as error:
        place = re.search(r"at line (\d+)", str(error))  # It has no `lineno` before Python 3.14.
        line = lines[int(place[1]) - 1] if place else text.rstrip().rpartition("\n")[2]
        remedy = f"Mend the line {line.strip()!r:.80}. {_QUOTES}"
        raise BadInputError(f"{path} is not valid TOML: {error}. {remedy}") from None
    except RecursionError:
        raise too_deep from None
    for key, value in table.items():
        if any(map(_is_mangled_path, value if isinstance(value, list) else [value])):
            cause = "in double quotes, a backslash starts an escape"
            raise BadInputError(f"{path}, at {key!r:.40}: {cause}. {_QUOTES}")
    return table


def _is_mangled_path(value: object) -> bool:
    r"""Whether a Windows path was misread: in TOML, `"C:\new\tiles"` holds a newline and a tab."""
    if not isinstance(value, str) or "/" in value or set(value).isdisjoint("\b\t\n\f\r"):
        return False
    path = PureWindowsPath(value)
    return bool(path.drive) or path.suffix[1:].isalnum() or value.startswith((".", "~"))
