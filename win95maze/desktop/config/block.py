"""The block of lines that we add to a user's file, between two marker comments.

The screensaver and the wallpaper have a block each, so that either can be removed alone.
"""

from collections.abc import Sequence
from typing import Literal

from win95maze.base.errors import BadInputError

Block = Literal["block", "wallpaper"]
_MARKERS = {
    "block": ("win95maze: begin", "win95maze: end"),
    "wallpaper": ("win95maze wallpaper: begin", "win95maze wallpaper: end"),
}
_COMMENT_SIGNS = ("#", "--")


def with_block(text: str, lines: Sequence[str], kind: Block = "block", sign: str = "#") -> str:
    """The text with our lines where they were before, or else at the end. `sign` starts a comment.

    They end in a plain newline even in a CRLF file: a shell takes the CR as part of the command.
    """
    begin, end = _MARKERS[kind]
    block = "".join(f"{line}\n" for line in (f"{sign} {begin}", *lines, f"{sign} {end}"))
    first, *rest = _parts(text, kind)[::2]
    if first and not first.endswith("\n"):
        first += "\n"
    return first + block + "".join(rest)


def without_block(text: str, kind: Block = "block") -> str:
    return "".join(_parts(text, kind)[::2])


def only_block(text: str) -> str:
    return "".join(_parts(text, "block")[1::2])


def is_only_blocks(text: str) -> bool:
    """Whether a file holds lines of ours and nothing else."""
    return bool(text) and not without_block(without_block(text), "wallpaper")


def _parts(text: str, kind: Block) -> list[str]:
    """Split the text at the markers. Even parts are the user's, and odd parts are our blocks."""
    begin, end = _MARKERS[kind]
    parts = []
    cut_at = position = begun_at = 0
    for number, line in enumerate(text.split("\n"), 1):
        after_line = position + len(line) + 1
        sign, _, comment = line.strip().partition(" ")
        if sign in _COMMENT_SIGNS and comment == begin:
            if begun_at:
                break
            parts.append(text[cut_at:position])
            cut_at, begun_at, missing = position, number, f"{sign} {end}"
        elif sign in _COMMENT_SIGNS and comment == end:
            if not begun_at:
                missing = f"{sign} {begin}"
                raise BadInputError(f"line {number} has no '{missing}' before it; put that back")
            parts.append(text[cut_at:after_line])
            cut_at, begun_at = after_line, 0
        position = after_line
    if begun_at:
        raise BadInputError(f"line {begun_at} has no '{missing}' after it; put that back")
    return [*parts, text[cut_at:]]
