"""Reading the TOML that people write: settings and themes."""

import tomllib
from pathlib import Path
from typing import Any

from win95maze.errors import BadInputError
from win95maze.files import decode_text, read_bytes

_MOST_BYTES = 2**18


def read_toml_text(path: Path) -> str:
    return decode_text(read_bytes(path, _MOST_BYTES))


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_toml_text(path))
    except ValueError as error:
        raise BadInputError(f"{path} is not valid TOML: {error}") from None
    except RecursionError:
        raise BadInputError(f"{path} is nested too deeply") from None
