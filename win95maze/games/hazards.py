"""The explorer's levels: mazes of blocks with traps, teleporters and death tiles."""

import heapq
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Self

from msgspec.structs import replace

from win95maze.maze.blocks import cells_in, from_blocks, solid_blocks, to_blocks
from win95maze.maze.formats import find_maze
from win95maze.maze.formats.ends import FAR_APART, MARKED
from win95maze.maze.formats.found import DEATH, TELEPORTER, TRAP, Found
from win95maze.maze.generate import backtracker
from win95maze.maze.grid import Cell, Direction, Maze
from win95maze.sim.guide import Route, route_from

TRAP_MOVES = 20

_BUNDLED = Path(__file__).with_name("explorer.txt")
_CELLS_A_LOOP, _CELLS_A_TRAP, _CELLS_A_DEATH, _CELLS_A_PAIR = 12, 18, 24, 72
_MOST_PAIRS, _TRIES = 9, 10


class Level:
    """Teleporters pair off in reading order: the first with the second, and so on."""

    def __init__(self, maze: Maze, hazards: Mapping[Cell, str]) -> None:
        self.maze, self.hazards = maze, hazards
        pads = [cell for cell, hazard in hazards.items() if hazard == TELEPORTER]
        pads.sort(key=maze.index_of)
        if len(pads) % 2:
            raise ValueError("a teleporter has no partner; add a T or take one away")
        self.pairs = list(zip(pads[::2], pads[1::2], strict=True))
        self.partners = dict(self.pairs) | {second: first for first, second in self.pairs}

    @classmethod
    def read(cls, maze: Maze, found: Found) -> Self:
        hazards = {cell: mark for mark, cells in found.markers.items() for cell in cells}
        exits = maze.goals
        if found.format == "blocks" and found.goals_from != MARKED:
            # The reader counts a wide gap once, and makes up a goal for a maze that has none.
            last_row = ((x, maze.height - 1) for x, _ in cells_in(~solid_blocks(maze)[-1:]))
            exits = tuple(cell for cell in last_row if cell != maze.start) or exits
        exits = tuple(cell for cell in exits if cell not in hazards)
        if not exits or (found.format == "blocks" and found.goals_from == FAR_APART):
            raise ValueError("it has no exit; put a space in the last row")
        return cls(replace(maze, goals=exits), hazards)

    @classmethod
    def bundled(cls) -> Self:
        found = find_maze(_BUNDLED, "blocks")
        return cls.read(found.maze, found)

    @classmethod
    def generate(cls, size: tuple[int, int], random: Random) -> Self:
        """The solver finds a way through first, and nothing that blocks a way goes on that one."""
        maze, area = _with_loops(size, random), size[0] * size[1]
        safe = route_from(maze, maze.start)
        floor = [cell for cell in cells_in(~solid_blocks(maze)) if cell not in maze.goals]
        floor = [cell for cell in floor if max(cell) > 3]
        random.shuffle(floor)
        dead_ends = [cell for cell in floor if len(maze.ways(cell)) == 1]
        pairs = min(len(dead_ends) // 2, max(1, area // _CELLS_A_PAIR), _MOST_PAIRS)
        corridors = [cell for cell in floor if len(maze.ways(cell)) == 2]
        deaths = [cell for cell in corridors if cell not in safe][: area // _CELLS_A_DEATH + 1]
        hazards = dict.fromkeys(corridors[-(area // _CELLS_A_TRAP + 1) :], TRAP)
        hazards |= dict.fromkeys(deaths, DEATH)
        for _ in range(_TRIES):
            random.shuffle(dead_ends)
            level = cls(maze, hazards | dict.fromkeys(dead_ends[: 2 * pairs], TELEPORTER))
            if 2 * (level.fewest_moves or 0) > len(safe):  # Or a teleporter gives the game away.
                return level
        return cls(maze, hazards)

    def cost_of(self, cell: Cell) -> int:
        return 1 + TRAP_MOVES * (self.hazards.get(cell) == TRAP)

    @cached_property
    def fewest_moves(self) -> int | None:
        solution = self._solve(self.maze.start)
        return solution and solution[0]

    def route_from(self, cell: Cell) -> Route:
        solution = self._solve(cell)
        return solution[1] if solution else {}

    def _solve(self, start: Cell) -> tuple[int, Route] | None:
        """Dijkstra's search, over the cells where one can be standing after a step."""
        goals = set(self.maze.goals)
        came: dict[Cell, tuple[Cell, Direction] | None] = {start: None}
        frontier = [(0, start)]
        while frontier:
            moves, cell = heapq.heappop(frontier)
            if cell in goals:
                route = {}
                while step := came[cell]:
                    cell, route[step[0]] = step
                return moves, route
            for way in self.maze.ways(cell):
                entered = way.step(cell)
                landed = self.partners.get(entered, entered)
                # A cell costs the same from every side, so the first way into it is the cheapest.
                if landed not in came and self.hazards.get(entered) != DEATH:
                    came[landed] = cell, way
                    heapq.heappush(frontier, (moves + self.cost_of(entered), landed))
        return None


def _with_loops(size: tuple[int, int], random: Random) -> Maze:
    """A choice of routes is what makes a trap a decision. The exit is a gap in the last row."""
    width, height = size
    solid = solid_blocks(to_blocks(Maze(*size, backtracker(width, height, random), (0, 0), ())))
    partitions = [(x + 1, y + 1) for x, y in cells_in(solid[1:-1, 1:-1]) if (x + y) % 2]
    for x, y in random.sample(partitions, width * height // _CELLS_A_LOOP):
        solid[y, x] = False
    solid[-1, -2] = False
    return from_blocks(solid, (1, 1), [(2 * width - 1, 2 * height)])
