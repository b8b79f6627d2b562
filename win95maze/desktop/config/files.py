"""Reading other programs' config files."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from win95maze.base.errors import BadInputError
from win95maze.base.files import read_bytes

_MOST_BYTES = 2**20


@contextlib.contextmanager
def errors_naming(path: str | Path) -> Iterator[None]:
    """Put a file's name before any BadInputError that the block raises."""
    try:
        yield
    except BadInputError as error:
        raise BadInputError(f"{path}: {error}") from None


def read_text(path: Path) -> str | None:
    """A file's text, which encodes back to the very same bytes. None if there is no such file."""
    if not path.exists():
        return None
    if not path.is_file():
        raise BadInputError(f"{path} is not an ordinary file; move it aside")
    return read_bytes(path, _MOST_BYTES).decode("utf-8", "surrogateescape")
