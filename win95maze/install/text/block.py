"""Our lines in a file of the user's that has `#` comments, kept between two markers.

The screensaver and the wallpaper each have their own, so that either can go without the other.
"""

from collections.abc import Sequence
from typing import Literal

from win95maze.base.errors import BadInputError

Block = Literal["block", "wallpaper"]
_MARKERS = {
    "block": ("# win95maze: begin", "# win95maze: end"),
    "wallpaper": ("# win95maze wallpaper: begin", "# win95maze wallpaper: end"),
}


def with_block(text: str, lines: Sequence[str], kind: Block = "block") -> str:
    """The text with our lines where they were before, or else at the end.

    They end in a plain newline even in a CRLF file: a shell takes the CR as part of the command.
    """
    begin, end = _MARKERS[kind]
    block = "".join(f"{line}\n" for line in (begin, *lines, end))
    first, *rest = _around_blocks(text, kind)
    if first and not first.endswith("\n"):
        first += "\n"
    return first + block + "".join(rest)


def without_block(text: str, kind: Block = "block") -> str:
    return "".join(_around_blocks(text, kind))


def is_only_blocks(text: str) -> bool:
    """Whether a file holds lines of ours and nothing else."""
    return bool(text) and not without_block(without_block(text), "wallpaper")


def _around_blocks(text: str, kind: Block) -> list[str]:
    """The user's text, cut wherever a block of ours lay."""
    begin, end = _MARKERS[kind]
    parts = []
    kept_from = position = begun_at = 0
    for number, line in enumerate(text.split("\n"), 1):
        after_line = position + len(line) + 1
        if line.strip() == begin:
            if begun_at:
                break
            parts.append(text[kept_from:position])
            begun_at = number
        elif line.strip() == end:
            if not begun_at:
                raise BadInputError(f"line {number} has no '{begin}' before it; put that back")
            kept_from, begun_at = after_line, 0
        position = after_line
    if begun_at:
        raise BadInputError(f"line {begun_at} has no '{end}' after it; put that back")
    return [*parts, text[kept_from:]]
