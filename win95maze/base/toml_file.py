"""Reading the TOML that people write: settings and themes."""

import re
import tomllib
from pathlib import Path
from typing import Any

from win95maze.base.errors import BadInputError
from win95maze.base.files import decode_text, read_bytes

_MOST_BYTES = 2**18
_QUOTES = r"""Text goes in quotes, as in size = "9x9", and a Windows path in single ones: 'C:\a'."""
_DEEP_KEY = r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){100}"""
"""A key of a hundred dots. tomllib's time and memory grow with the square of their number."""


def read_toml_text(path: Path) -> str:
    return decode_text(read_bytes(path, _MOST_BYTES))


def read_toml(path: Path) -> dict[str, Any]:
    text = read_toml_text(path)
    lines = text.split("\n")
    too_deep = BadInputError(f"{path} is nested too deeply")
    if text.count(".") >= 100 and re.search(_DEEP_KEY, text):
        raise too_deep
    try:
        table = tomllib.loads(text)
        repr(table)  # Errors quote values, and Python won't print a number of 5,000 digits.
    except ValueError as error:
        place = re.search(r"at line (\d+)", str(error))
        line = lines[int(place[1]) - 1] if place else text.rstrip().rpartition("\n")[2]
        remedy = f"Mend the line {line.strip()!r:.80}. {_QUOTES}"
        raise BadInputError(f"{path} is not valid TOML: {error}. {remedy}") from None
    except RecursionError:
        raise too_deep from None
    for number, line in enumerate(lines, 1):
        if _is_mangled_path(line):
            cause = "in double quotes, a backslash starts an escape"
            raise BadInputError(f"{path}, line {number}: {cause}. {_QUOTES}")
    return table


def _is_mangled_path(line: str) -> bool:
    r"""Whether a path is misread: `"C:\new\tiles"` is valid TOML, but holds a newline and a tab."""
    quoted = re.match(r'\s*[\w-]+\s*=\s*"([^"]*)"', line)
    if not quoted or not re.search(r"\\[btnfr]", quoted[1].replace("\\\\", "")):
        return False
    return bool(re.search(r"^([A-Za-z]:|\.\.?|~)\\|\.[A-Za-z]{3,4}$", quoted[1]))
