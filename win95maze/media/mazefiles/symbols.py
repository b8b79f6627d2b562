"""A grid of any symbols, such as 0 and 1 or X and O: working out which is the wall and the ends."""

from collections import Counter
from itertools import chain

import numpy as np
from msgspec.structs import replace

from win95maze.engine.maze.blocks import Mask, cells_in, from_blocks
from win95maze.engine.maze.grid import Cell
from win95maze.media.mazefiles.drawing import CUT_SHORT, marked_cells
from win95maze.media.mazefiles.ends import MARKED, Clue, choose_ends, top_to_bottom
from win95maze.media.mazefiles.found import Found
from win95maze.media.mazefiles.likeness import is_walled, joined_share, rim_share
from win95maze.media.mazefiles.tables import BLANK, Table, symbol_of
from win95maze.media.mazefiles.text import OTHER_PATHS, plain_text

_FLOORS = {BLANK, ".", "-", "_", "path", "open", *OTHER_PATHS[2:]}
_ROUTES = {*"*+o<>^v←↑→↓"}
_USUAL_WALLS = {"1", "x", "w", "h", "@", "%", "*", "wall"}
_STARTS = ("s", "start", "a")
_GOALS = ("e", "f", "g", "end", "exit", "goal", "finish", "b")


class _Grid:
    """A table as an array, and its symbols with the commonest first."""

    def __init__(self, table: Table) -> None:
        table.check_shape()
        self.table = table
        self.counts = Counter(chain.from_iterable(table.rows))
        # Where there is one of each, an end comes after a wall.
        ranked = sorted(self.counts, key=lambda symbol: symbol.lower() in _STARTS + _GOALS)
        self.symbols = sorted(ranked, key=self.counts.__getitem__, reverse=True)
        self._code = {symbol: code for code, symbol in enumerate(self.symbols)}
        codes = map(self._code.__getitem__, chain.from_iterable(table.rows))
        self._codes = np.fromiter(codes, np.int32).reshape(len(table.rows), -1)

    def where(self, *symbols: str) -> Mask:
        return np.isin(self._codes, [self._code[symbol] for symbol in symbols])


def read(table: Table, wall_symbol: str | None = None) -> Found:
    """Read the maze. `wall_symbol` names the wall, or several with commas between."""
    grid = _Grid(table)
    walls = _named_walls(grid, wall_symbol) if wall_symbol else []
    floors = [symbol for symbol in grid.symbols if symbol not in walls][: 1 if walls else 2]
    if not walls and {*floors} <= _FLOORS:
        floors = grid.symbols[:3]  # A route or crumbs can outnumber the walls.
    floors = [symbol for symbol in floors if not _is_lone_end(grid, symbol)]
    others = [symbol for symbol in grid.symbols if symbol not in floors + walls]
    starts, goals, remarks = _end_symbols(grid, others)
    is_drawing = bool(_FLOORS.intersection(floors))
    for symbol in () if walls else others:
        if symbol not in {*starts, *goals, *_ROUTES, *(_FLOORS if is_drawing else ".")}:
            what = "an empty cell" if symbol == BLANK else repr(symbol)
            pair = " and ".join(map(repr, floors[:2]))
            cause = f"{what} means nothing among {pair}; use S and E for the ends"
            x, y = cells_in(grid.where(symbol), 1)[0]
            raise table.fault(x, y, f"{cause}, or name every wall with --wall-symbol")
    start, goal = cells_in(grid.where(*starts), 2), marked_cells(grid.where(*goals), "goal")
    if len(start) > 1:
        raise table.fault(*start[1], "a second start; keep only one")
    if not walls:
        walls, doubt = _likeliest_wall(grid, floors, start + goal)
        remarks += doubt

    solid = grid.where(*walls)
    entrances, exits = top_to_bottom(solid) if is_walled(solid) else ([], [])
    clues = [Clue(start, MARKED), *entrances], [Clue(goal, MARKED), *exits]
    found = choose_ends(from_blocks(solid), "grid", *clues)
    return replace(found, remarks=table.remarks + remarks + _shape_remarks(table, solid))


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
    """Which symbols are the start and the goals, with a remark if their names don't say."""
    starts = [symbol for symbol in others if symbol.lower() in _STARTS]
    goals = [symbol for symbol in others if symbol.lower() in _GOALS]
    rest = [symbol for symbol in others if symbol not in starts + goals + [BLANK]]
    # Sorted, so that 2 starts and 3 ends. A dot, as in a Pac-Man maze, is where one is going.
    lone = sorted((s for s in rest if grid.counts[s] == 1), key=lambda s: (s in ".$", s))
    missing = [role for role, has in (("start", starts), ("goal", goals)) if not has]
    if len(lone) == 1 and len(missing) == 2 and all(map(str.isdigit, grid.symbols)):
        missing = ["goal"]
    if not lone or len(lone) != len(missing):
        return starts, goals, ()
    for symbol, role in zip(lone, missing, strict=True):
        (starts if role == "start" else goals).append(symbol)
    taken = (f"{symbol!r} for the {role}" for symbol, role in zip(lone, missing, strict=True))
    return starts, goals, (f"took {' and '.join(taken)}; S and E say which is which",)


def _likeliest_wall(
    grid: _Grid, floors: list[str], ends: list[Cell]
) -> tuple[list[str], tuple[str, ...]]:
    """The symbol that is the wall, with a remark if another could be."""
    suspects = [symbol for symbol in floors if symbol not in _FLOORS]
    if "#" in suspects:
        return ["#"], ()
    if len(floors) < 2 or len(suspects) < 2:
        return suspects * (len(floors) > 1), ()
    solids = {symbol: grid.where(symbol) for symbol in suspects}
    joined = {symbol: joined_share(solid, ends) for symbol, solid in solids.items()}
    is_usual = {symbol: symbol.lower() in _USUAL_WALLS for symbol in suspects}

    def likelihood(symbol: str) -> float:
        custom = (0.3 if symbol.isdigit() else 0.6) * is_usual[symbol]  # Many take 1 for path.
        solid = solids[symbol]
        return joined[symbol] + 0.6 * rim_share(solid) + 0.4 * _has_posts(solid) + custom

    path, wall = sorted(suspects, key=likelihood)
    is_maze = is_walled(solids[wall]) and joined[wall] > 0.98
    if is_maze and (_has_posts(solids[wall]) or (is_usual[wall] and min(solids[wall].shape) > 5)):
        return [wall], ()
    name = path if path.isalnum() else repr(path)
    return [wall], (f"took {wall!r} for the wall; if it is the path, add --wall-symbol {name}",)


def _has_posts(solid: Mask) -> bool:
    """Whether it is laid out as most mazes are: rooms and posts by turns, within a border."""
    is_odd = all(side % 2 and side > 3 for side in solid.shape)
    return bool(is_odd and solid[::2, ::2].all() and not solid[1::2, 1::2].any())


def _shape_remarks(table: Table, solid: Mask) -> tuple[str, ...]:
    """Remark on a border that is whole but for its bottom, or on one that runs across the grid."""
    if len(solid) < 5 or np.concatenate([solid[0], solid[:, 0], solid[:, -1]]).mean() < 0.85:
        return ()
    if solid[-1].mean() < 0.7 < solid[0].mean():
        return (CUT_SHORT,)
    closed = (~solid).sum(axis=1) <= 1
    for y in (np.flatnonzero(closed[2:-3] & closed[3:-2]) + 3).tolist():
        if table.numbers[y] - table.numbers[y - 1] > table.numbers[1] - table.numbers[0]:
            raise table.fault(0, y, "a second maze seems to begin here; keep one in a file")
    return ()
