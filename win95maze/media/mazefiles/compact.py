"""Compact box drawing: a line for each row of posts, whose arms are the walls."""

import re
import unicodedata
from itertools import pairwise

import numpy as np
from msgspec.structs import replace

from win95maze.engine.maze.blocks import Mask, cells_in, from_walls, sides_of
from win95maze.engine.maze.grid import EAST, NORTH, SOUTH, WEST
from win95maze.media.mazefiles.drawing import Drawing, Style
from win95maze.media.mazefiles.ends import choose_ends, openings
from win95maze.media.mazefiles.found import Found, check_size
from win95maze.settings.schema import MAX_SIDE

_WORDS = {
    "UP": NORTH,
    "RIGHT": EAST,
    "DOWN": SOUTH,
    "LEFT": WEST,
    "VERTICAL": NORTH | SOUTH,
    "HORIZONTAL": EAST | WEST,
}
_ARMS = {" ": 0} | {
    chr(code): sum({_WORDS.get(word, 0) for word in unicodedata.name(chr(code)).split()})
    for code in (*range(0x2500, 0x2571), *range(0x2574, 0x2580))  # All but the diagonals.
}
"""The directions in which each character reaches, as wall bits. Unicode's names spell them out."""
_ACROSS = re.compile(f"[{''.join(glyph for glyph, arms in _ARMS.items() if arms & (EAST | WEST))}]")
_UPRIGHT = re.compile(
    f"[{''.join(glyph for glyph, arms in _ARMS.items() if arms & (NORTH | SOUTH))}]"
)
STYLE = Style("compact", "".join(_ARMS).strip(), _UPRIGHT)


def resembles(lines: list[str]) -> bool:
    """Whether the box drawing is compact. In post-and-dash text, every other line has only bars."""
    ruled = [bool(_ACROSS.search(line)) for line in lines if _UPRIGHT.search(line)]
    return 4 * sum(map(all, pairwise(ruled))) >= max(len(ruled) - 1, 1)


def read(drawing: Drawing) -> Found:
    width = max(map(len, drawing.rows))
    if len(drawing.rows) > MAX_SIDE + 1:
        check_size(width, len(drawing.rows), "characters")
    codes = "".join(row.ljust(width) for row in drawing.rows).encode("utf-32-le", "replace")
    table = np.full(0x2581, -1, np.int8)
    table[[*map(ord, _ARMS)]] = [*_ARMS.values()]
    arms = table.take(np.frombuffer(codes, "<u4"), mode="clip").reshape(-1, width)
    drawing.forbid(arms < 0, "{} means nothing in compact box drawing; use lines and spaces")
    north, east, south, west = sides_of(arms)
    pitch = int(np.gcd.reduce(np.flatnonzero((north | south).any(axis=0))))
    if not pitch or (width - 1) % pitch:
        raise drawing.fault(0, 0, "the posts form no grid; line them up")
    check_size((width - 1) // pitch, len(arms) - 1)

    # Without characters such as ╵, a whole │ has to stand for a wall's loose end.
    has_ends = np.isin(arms, [NORTH, EAST, SOUTH, WEST]).any()
    strict = has_ends | ~np.isin(arms, [NORTH | SOUTH, EAST | WEST])
    down, loose_down = _joints(south, north, strict)
    pieces, loose_across = (mask.T for mask in _joints(east.T, west.T, strict.T))
    drawing.forbid(loose_down | loose_across, "this {} meets no line; finish the wall or clear it")
    spans = pieces.reshape(len(arms), -1, pitch)
    across = pieces if pitch == 1 else (east & west)[:, 1::pitch]
    for x, y in cells_in(spans.any(axis=2) & ~across, 1):
        raise drawing.fault(x * pitch, y, "only part of this wall is drawn; finish it or clear it")
    down = down[:, ::pitch]
    border = openings(across, down)
    found = choose_ends(from_walls(across, down), "compact", [border], [border])
    return replace(found, remarks=drawing.check_bottom(across[0], across[-1], pitch, False))


def _joints(onward: Mask, back: Mask, strict: Mask) -> tuple[Mask, Mask]:
    """Where a row's arm meets that of the next row, and the `strict` arms that meet none."""
    met = onward[:-1] & back[1:]
    padded = np.pad(met, ((1, 1), (0, 0)))
    return met, strict & ((onward & ~padded[1:]) | (back & ~padded[:-1]))
