"""Our lines in a file of the user's that has `#` comments, kept between two markers."""

from collections.abc import Sequence

from win95maze.base.errors import BadInputError

_BEGIN = "# win95maze: begin"
_END = "# win95maze: end"


def with_block(text: str, lines: Sequence[str]) -> str:
    """The text with our lines where they were before, or else at the end.

    They end in a plain newline even in a CRLF file: a shell takes the CR as part of the command.
    """
    block = "".join(f"{line}\n" for line in (_BEGIN, *lines, _END))
    first, *rest = _around_blocks(text)
    if first and not first.endswith("\n"):
        first += "\n"
    return first + block + "".join(rest)


def without_block(text: str) -> str:
    return "".join(_around_blocks(text))


def _around_blocks(text: str) -> list[str]:
    """The user's text, cut wherever a block of ours lay."""
    parts = []
    kept_from = position = begun_at = 0
    for number, line in enumerate(text.split("\n"), 1):
        after_line = position + len(line) + 1
        if line.strip() == _BEGIN:
            if begun_at:
                break
            parts.append(text[kept_from:position])
            begun_at = number
        elif line.strip() == _END:
            if not begun_at:
                raise BadInputError(f"line {number} has no '{_BEGIN}' before it; put that back")
            kept_from, begun_at = after_line, 0
        position = after_line
    if begun_at:
        raise BadInputError(f"line {begun_at} has no '{_END}' after it; put that back")
    return [*parts, text[kept_from:]]
