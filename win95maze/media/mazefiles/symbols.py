"""A grid of any symbols, such as 0 and 1 or X and O: which is the wall, and which are the ends."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

import numpy as np
from msgspec.structs import replace

from win95maze.base.errors import BadInputError
from win95maze.engine.maze.blocks import Mask, cells_in, from_blocks
from win95maze.engine.maze.grid import Cell
from win95maze.media.mazefiles.drawing import CUT_SHORT, marked_cells
from win95maze.media.mazefiles.ends import (
    ARROWS,
    FEW,
    MARKED,
    UNKNOWN_MARK,
    Clue,
    block_openings,
    choose_ends,
    is_route,
    top_to_bottom,
)
from win95maze.media.mazefiles.found import Found
from win95maze.media.mazefiles.likeness import is_enclosed, is_one_maze, is_walled
from win95maze.media.mazefiles.notes import StatedEnd
from win95maze.media.mazefiles.tables import BLANK, Table, symbol_of
from win95maze.media.mazefiles.text import OTHER_PATHS, plain_text

_WALLS, _LIKELY_WALLS = ("#", "wall"), ("x", "w")
_PATHS = {BLANK, ".", "-", "_", "path", "open", *OTHER_PATHS[2:]}
_ROUTES = {*"*+o", *ARROWS}
_STARTS = ("s", "start", "a")
_GOALS = ("e", "f", "g", "end", "exit", "goal", "finish", "b")
_CUSTOMARY_STARTS, _CUSTOMARY_GOALS = ("2", "p", "@", "🐭"), ("3", "9", ".", "$", "🧀")
"""These are ends only where each occurs once."""


class _Grid:
    """A table as an array, and its symbols with the commonest first."""

    def __init__(self, table: Table) -> None:
        table.check_shape()
        self.table = table
        self.counts = Counter(chain.from_iterable(table.rows))
        self.symbols = [symbol for symbol, _ in self.counts.most_common()]
        self._code = {symbol: code for code, symbol in enumerate(self.symbols)}
        codes = map(self._code.__getitem__, chain.from_iterable(table.rows))
        self._codes = np.fromiter(codes, np.int32).reshape(len(table.rows), -1)

    def where(self, *symbols: str) -> Mask:
        return np.isin(self._codes, [self._code[symbol] for symbol in symbols])

    def forbid(self, symbols: list[str], cause: str) -> None:
        """Refuse the first of these symbols, if any. They take the place of {} in `cause`."""
        for x, y in cells_in(self.where(*symbols[:1]), 1):
            names = ("an empty cell" if each == BLANK else repr(each) for each in symbols[:4])
            raise self.table.fault(x, y, cause.replace("{}", " or ".join(names), 1))


def read(table: Table, wall_symbol: str | None = None, stated: Sequence[StatedEnd] = ()) -> Found:
    """Read the maze. `wall_symbol` names the wall, or several with commas between."""
    grid = _Grid(table)
    walls = _named_walls(grid, wall_symbol) if wall_symbol else []
    main = [each for each in grid.symbols if each not in walls and not _is_lone_end(grid, each)]
    if "#" in main and _PATHS.intersection(main):  # A route can outnumber the paths.
        main = [symbol for symbol in main if symbol not in _ROUTES]
    # And crumbs can outnumber the walls.
    main = main[: 1 if walls else 3 if {*main[:2]} <= _PATHS else 2]
    others = [symbol for symbol in grid.symbols if symbol not in main + walls]
    starts, goals, remarks = _end_symbols(grid, others)
    start, goal = cells_in(grid.where(*starts), 2), marked_cells(grid.where(*goals), "goal")
    if len(start) > 1:
        raise table.fault(*start[1], "a second start; keep only one")
    others = [symbol for symbol in others if symbol not in starts + goals]
    if not walls:
        paths = _ROUTES | (_PATHS if _PATHS.intersection(main) else {"."})
        grid.forbid(
            [symbol for symbol in others if symbol not in paths],
            f"{{}} means nothing among {' and '.join(map(repr, main[:2]))}; use S and E for the "
            "ends, or name every wall with --wall-symbol",
        )
        walls = _wall_among(grid, main, start + goal, stated)

    solid = grid.where(*walls)
    _check_border(table, solid, bool(goal))
    entrances, exits = top_to_bottom(solid) if is_walled(solid) else ([], [])
    clues = [Clue(start, MARKED), *entrances], [Clue(goal, MARKED), *exits]
    found = choose_ends(from_blocks(solid), "grid", *clues)
    marks = [each for each in others if grid.counts[each] <= FEW or each in _ROUTES]
    if marks and not (start and goal) and not is_route(grid.where(*marks), marks, found):
        grid.forbid(marks, UNKNOWN_MARK)
    return replace(found, remarks=remarks)


def _named_walls(grid: _Grid, names: str) -> list[str]:
    walls = [symbol_of(plain_text(name)) for name in names.split(",")]
    for wall in walls:
        if wall not in grid.counts:
            has = ", ".join(map(repr, grid.symbols[:6]))
            raise grid.table.fault(0, 0, f"the grid has no {wall!r} for a wall; it has {has}")
    return walls


def _is_lone_end(grid: _Grid, symbol: str) -> bool:
    return grid.counts[symbol] == 1 and symbol.lower() in _STARTS + _GOALS


def _end_symbols(grid: _Grid, others: list[str]) -> tuple[list[str], list[str], tuple[str, ...]]:
    """Which of these symbols are the start and the goals, and a remark if only custom says so."""
    starts = [symbol for symbol in others if symbol.lower() in _STARTS]
    goals = [symbol for symbol in others if symbol.lower() in _GOALS]
    if len(goals) > 1 and not starts:  # One may be the start, as B is for "begin".
        grid.forbid(goals, UNKNOWN_MARK)
    lone = [symbol for symbol in others if grid.counts[symbol] == 1]
    start = starts or [symbol for symbol in lone if symbol.lower() in _CUSTOMARY_STARTS][:1]
    goal = goals or [symbol for symbol in lone if symbol in _CUSTOMARY_GOALS][:1]
    if not (start and goal) and goal != ["9"]:  # Alone, a 2 or a 3 may be either end.
        return starts, goals, ()
    taken = [f"{symbol!r} for the start" for symbol in start if not starts]
    taken += [f"{symbol!r} for the goal" for symbol in goal if not goals]
    return start, goal, (f"took {' and '.join(taken)}",) if taken else ()


def _wall_among(
    grid: _Grid, main: list[str], ends: list[Cell], stated: Sequence[StatedEnd]
) -> list[str]:
    """The main symbol that is the wall: by its name, or because only it makes a maze."""
    suspects = [symbol for symbol in main if symbol not in _PATHS] or main
    if named := [symbol for symbol in suspects if symbol.lower() in _WALLS]:
        return named[:1]
    if len(suspects) < 2:
        return suspects if len(main) > 1 else []
    stated = [end for end in stated if end.role and end.pair]
    solids = {symbol: grid.where(symbol) for symbol in suspects}
    if enclosing := [symbol for symbol in suspects if is_enclosed(solids[symbol], ends)]:
        suspects, openings = enclosing, block_openings(solids[enclosing[0]]).cells
    else:
        suspects, openings = [each for each in suspects if _leaves_open(solids[each], stated)], []
    fitting = [
        each
        for each in suspects
        if is_one_maze(from_blocks(solids[each]), ~solids[each], ends, openings)
    ]
    if fitting != ["1"] and not (ends or stated) and any(_is_clump(~solids[s]) for s in fitting):
        fitting = []
    if likely := [symbol for symbol in solids if symbol.lower() in _LIKELY_WALLS]:
        fitting = likely if len(fitting) != 1 or fitting == likely else []
    if len(fitting) != 1:
        for solid in solids.values():
            _check_border(grid.table, solid, has_goal=True)
        first, second = (each if each.isalnum() else repr(each) for each in sorted(main[:2]))
        raise BadInputError(
            f"either {first} or {second} may be the wall; add --wall-symbol {first} or {second}"
        )
    return fitting


def _is_clump(paths: Mask) -> bool:
    """Whether there is so little path that it may be one obstacle in an open field."""
    return bool(paths.sum() < max(10, paths.size / 3))


def _leaves_open(solid: Mask, stated: Sequence[StatedEnd]) -> bool:
    """Whether no stated end is in a wall, in one order of coordinates or the other."""
    readings = ([end.cell(row_first) for end in stated] for row_first in (False, True))
    return any(not any(solid[y : y + 1, x : x + 1].any() for x, y in cells) for cells in readings)


def _check_border(table: Table, solid: Mask, has_goal: bool) -> None:
    """Refuse a border that is whole but for its bottom, or one that runs across the grid."""
    if len(solid) < 5 or np.concatenate([solid[0], solid[:, 0], solid[:, -1]]).mean() < 0.85:
        return
    if solid[-1].mean() < 0.7 < solid[0].mean() and not has_goal:
        raise table.fault(0, -1, f"{CUT_SHORT}; complete the maze, or mark its goal")
    closed = (~solid).sum(axis=1) <= 1
    for y in (np.flatnonzero(closed[2:-3] & closed[3:-2]) + 3).tolist():
        if table.numbers[y] - table.numbers[y - 1] > table.numbers[1] - table.numbers[0]:
            raise table.fault(0, y, "a second maze seems to begin here; keep one in a file")
