"""The start and the goals: from what a file says, and by rule where it is silent."""

import re
from collections.abc import Collection, Sequence

import msgspec
import numpy as np
from msgspec.structs import replace

from win95maze.base.errors import BadInputError
from win95maze.engine.maze.blocks import Mask, bits_of, cells_in, from_blocks, sides_of
from win95maze.engine.maze.grid import Cell, Maze
from win95maze.engine.maze.solve import farthest, steps_to_goal
from win95maze.engine.maze.statistics import regions
from win95maze.media.mazefiles.found import Found

MARKED = "marked in the file"
NOTED = "given in the file's note"
OPENING = "an opening in the border"
FAR_APART = "not marked: chosen far apart"
MICROMOUSE = "the micromouse rule"
GENERATED = "generated"

ARROWS = "<>^v←↑→↓"
FEW = 8
"""Up to this many of a mark may be ends. More are a route, or a kind of floor."""
UNKNOWN_MARK = "{} may mark an end, but not in a way we know; use S for the start and E for a goal"

_NOTE = re.compile(r"start (\d{1,9},\d{1,9}) goals((?: \d{1,9},\d{1,9})+)")
ROLES = {
    "start": re.compile("s|start(s|ing|pos|point)?|begin|entrance|entry|spawn"),
    "goal": re.compile("[efg]|end(pos|point)?|goals?|exits?|finish|targets?|dest(ination)?"),
}
"""The two kinds of end, and the words that files have for each."""


class Clue(msgspec.Struct, frozen=True):
    """Cells that could be the start or the goals, and why. It may have none."""

    cells: Sequence[Cell]
    reason: str


def choose_ends(maze: Maze, format: str, starts: Sequence[Clue], goals: Sequence[Clue]) -> Found:
    """Give a maze its start and goals, each from the first of its clues that has any cells."""
    taken = {cell for clue in goals if clue.reason in (MARKED, NOTED) for cell in clue.cells}
    start, start_from = next(
        ((cell, clue.reason) for clue in starts for cell in clue.cells if cell not in taken),
        (None, FAR_APART),
    )
    others = ((sorted(set(clue.cells) - {start}), clue.reason) for clue in goals)
    ends, goals_from = next((other for other in others if other[0]), ([], FAR_APART))
    if start is None:
        start = farthest(maze, ends[0] if ends else _in_largest_region(maze))
        if start in ends:
            start = farthest(maze, _in_largest_region(maze))
    ends = ends or [farthest(maze, start)]
    return Found(replace(maze, start=start, goals=tuple(ends)), format, start_from, goals_from)


def role_of(name: str) -> str | None:
    """ "start" or "goal", if a name such as `startPos` or `exit_cell` says that it is one."""
    words = {word.lower() for word in re.findall("[A-Z]?[a-z]+|[A-Z]+", name)}
    roles = [role for role, names in ROLES.items() if any(map(names.fullmatch, words))]
    return roles[0] if len(roles) == 1 else None


def is_route(marked: Mask, kinds: Collection[object], found: Found) -> bool:
    """Whether marks of these `kinds` lead from the start to a goal, and nowhere else."""
    is_uniform = len(kinds) == 1 or {*kinds} <= {*ARROWS}
    if FAR_APART in (found.start_from, found.goals_from) or not is_uniform:
        return False
    between, trail = marked.copy(), marked.copy()
    for (x, y), reason in (
        (found.maze.start, found.start_from),
        *((goal, found.goals_from) for goal in found.maze.goals),
    ):
        between[y, x], trail[y, x] = False, marked[y, x] or reason == MARKED
    bits = bits_of(found.maze) | bits_of(from_blocks(~trail))
    ways_on = sum(~side[between] for side in sides_of(bits))
    is_unbroken = steps_to_goal(replace(found.maze, cells=bits.tobytes())) is not None
    return bool(is_unbroken and between.any() and np.all(ways_on > 1))


def _in_largest_region(maze: Maze) -> Cell:
    return maze.cell_at(int(np.bincount(regions(maze)).argmax()))


def gaps(walls: Mask) -> list[int]:
    """Where each opening in a line of walls begins. A wide one counts once."""
    return [int(place) for place in np.flatnonzero(~walls & np.append(True, walls[:-1]))]


def openings(across: Mask, down: Mask) -> Clue:
    """The cells behind gaps in the border, in reading order."""
    behind = np.zeros((down.shape[0], across.shape[1]), bool)
    behind[0, gaps(across[0])] = behind[-1, gaps(across[-1])] = True
    behind[gaps(down[:, 0]), 0] = behind[gaps(down[:, -1]), -1] = True
    return Clue(cells_in(behind), OPENING)


def block_openings(solid: Mask) -> Clue:
    """The open blocks that are gaps in the border."""
    return openings(np.vstack([solid[:1], solid]), np.hstack([solid[:, :1], solid]))


def top_to_bottom(solid: Mask) -> tuple[list[Clue], list[Clue]]:
    """Clues to the start and the goals: in at the top and out at the bottom, or else the sides."""
    top = Clue([(x, 0) for x in gaps(solid[0])], "the opening in the top row")
    bottom = Clue([(x, len(solid) - 1) for x in gaps(solid[-1])], "the opening in the bottom row")
    border = block_openings(solid)
    sides = replace(border, cells=[cell for cell in border.cells if cell not in bottom.cells])
    return [top, sides], [bottom, border]


def micromouse_ends(maze: Maze) -> tuple[Clue, Clue]:
    """The start and the goals of a micromouse contest: bottom left, and the centre."""
    xs, ys = ({(side - 1) // 2, side // 2} for side in (maze.width, maze.height))
    centre = sorted((x, y) for x in xs for y in ys)
    return Clue([(0, maze.height - 1)], MICROMOUSE), Clue(centre, MICROMOUSE)


def note_of(maze: Maze) -> str:
    """The ends as a line of text, for formats that have no markers."""
    start, *goals = (f"{x},{y}" for x, y in (maze.start, *maze.goals))
    return f"start {start} goals {' '.join(goals)}"


def as_note(line: str) -> re.Match[str] | None:
    return _NOTE.fullmatch(" ".join(line.split()))


def noted_ends(lines: Sequence[str], maze: Maze) -> tuple[Clue, Clue]:
    """The start and the goals in the first of these lines that is a `note_of` a maze."""
    note = next(filter(None, map(as_note, lines)), None)
    pairs = (pair.split(",") for pair in (note[1] + note[2]).split()) if note else ()
    cells = [(int(x), int(y)) for x, y in pairs]
    for cell in cells:
        if not maze.contains(cell):
            raise BadInputError(
                f"its note names {cell}, outside the {maze.width}x{maze.height} maze; correct it"
            )
    return Clue(cells[:1], NOTED), Clue(cells[1:], NOTED)
