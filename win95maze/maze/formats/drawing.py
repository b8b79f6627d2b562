"""A maze's rows as a grid of characters, with faults that name their line and column."""

from collections import Counter
from collections.abc import Collection

import msgspec
import numpy as np
from numpy.typing import NDArray

from win95maze.base.errors import BadInputError
from win95maze.maze.blocks import Mask, cells_in
from win95maze.maze.formats.ends import gaps
from win95maze.maze.formats.text import JUNCTION, MOST_CHARACTERS
from win95maze.maze.grid import MAX_SIDE, Cell

Characters = NDArray[np.uint8]

_MOST_AREA = MOST_CHARACTERS**2 // 4
_MOST_MARKERS = 100_000


class Drawing(msgspec.Struct, frozen=True):
    rows: list[str]
    """With no indent and no trailing spaces."""
    numbers: list[int]
    """The line that each row came from."""
    indent: int
    notes: dict[int, str]
    """The lines above and below, by number."""

    def characters(self, width: int) -> Characters:
        """The rows as ASCII codes, padded to `width`. What ASCII lacks is a question mark."""
        for y, row in enumerate(self.rows):
            if len(row) > width:
                x = len(row) - len(row[width:].lstrip())
                raise self.fault(x, y, f"{row[x]!r} is beyond the maze's right edge; remove it")
        if width * len(self.rows) > _MOST_AREA:
            raise BadInputError(f"the drawing is too big for the limit of {MAX_SIDE} cells a side")
        padded = (row.ljust(width).replace(JUNCTION, "+") for row in self.rows)
        codes = b"".join(row.encode("ascii", "replace") for row in padded)
        return np.frombuffer(codes, np.uint8).reshape(len(self.rows), width)

    def fault(self, x: int, y: int, cause: str) -> BadInputError:
        return BadInputError(f"line {self.numbers[y]}, column {self.indent + x + 1}: {cause}")

    def forbid(self, wrong: Mask, cause: str) -> None:
        """Refuse the first character that is `wrong`. It takes the place of {} in `cause`."""
        for x, y in cells_in(wrong, 1):
            raise self.fault(x, y, cause.format(repr(self.rows[y][x : x + 1] or " ")))

    def check_bottom(self, top: Mask, bottom: Mask, pitch: int, has_goal: bool) -> tuple[str, ...]:
        """A file that has lost its last lines ends in a wall that is full of holes."""
        holes, open_share = gaps(bottom), (~bottom).mean()
        if np.count_nonzero(top) <= np.count_nonzero(bottom) + 1:
            return ()
        doubt = "much of the bottom wall is open, so the file seems cut short"
        if open_share <= (0.15 if len(holes) > 2 else 0.4):
            return (f"the bottom wall has {len(holes)} openings",) if len(holes) > 1 else ()
        if has_goal:
            return (doubt,)
        raise self.fault(holes[0] * pitch, -1, f"{doubt}; complete the maze, or mark its goal")

    @property
    def remarks(self) -> tuple[str, ...]:
        return (f"skipped the text on {named_lines([*self.notes])}",) if self.notes else ()


def named_lines(numbers: list[int]) -> str:
    listed = ", ".join(map(str, numbers[:6]))
    return f"line{'s' * (len(numbers) > 1)} {listed}{' and more' * (len(numbers) > 6)}"


def among(characters: Characters, wanted: str) -> Mask:
    table = np.zeros(256, bool)
    table[list(wanted.encode())] = True
    return table[characters]


def marked_in(characters: Characters, marks: str) -> list[Cell]:
    places = cells_in(among(characters, marks), _MOST_MARKERS + 1)
    if len(places) > _MOST_MARKERS:
        raise BadInputError(f"its {marks[0]} markers are over the limit of {_MOST_MARKERS:,}")
    return places


def as_text(characters: Characters) -> bytes:
    return np.pad(characters, ((0, 0), (0, 1)), constant_values=ord("\n")).tobytes()


def commonest(values: Collection[int]) -> int:
    """The larger, of two that are as common."""
    return max((count, value) for value, count in Counter(values).items())[1]
