"""Sizes of files, as people write them."""

import re

from win95maze.base.errors import BadInputError

_SIZE = re.compile(r"(\d{1,15}(?:[.,]\d{1,2}|\.\d*)?|\.\d+)\s*(?:([kmg])(i?))?(?:b|bytes?)?")


def parse_size(text: str) -> int:
    """The bytes in a size such as `8MB`. A megabyte is a million, and `MiB` is 1024 × 1024."""
    if match := _SIZE.fullmatch(text.strip().lower()):
        number, prefix, binary = match.groups()
        unit = (1024 if binary else 1000) ** " kmg".index(prefix or " ")
        if size := int(round(float(number.replace(",", ".")) * unit, 3)):
            return size
    raise BadInputError(f"--max-size must be a size such as 8MB, 500kB or 8MiB, not {text!r:.60}")


def spell_size(size: float) -> str:
    for unit, name in ((10**9, "GB"), (10**6, "MB"), (10**3, "kB")):
        if size >= unit:
            return f"{round(size / unit, 2):g} {name}"
    return f"{size:.0f} bytes"
