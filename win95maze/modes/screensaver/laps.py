"""Laps: walks that end where they began, planned to be close to a given length.

A lap follows a walker for as long as it can afford to, and then takes the quickest way back.
Lengths are those of `engine/sim/moves.py`, in which a turn on the spot counts too.
"""

import bisect
import heapq
import itertools
from collections.abc import Container, Iterator

import msgspec

from win95maze.engine.maze.grid import NORTH, Cell, Direction, Maze
from win95maze.engine.sim.moves import CELL, Move, Stance
from win95maze.engine.sim.state_machine import Body, Gait, Intent, next_move
from win95maze.engine.sim.walkers import Dice, Explore, Walker

SHORTEST = 6 * CELL
"""A step to the next cell, an about-turn, a step back and another about-turn."""

_MOST_ENTRIES = 40_000  # Keeps the planning quick in a huge maze.

Entry = tuple[Cell, Direction]
"""A place on a lap: the edge of a cell, on the way in, and the direction of that way."""


class Lap:
    """Moves of which the last leads into the first."""

    def __init__(self, moves: list[Move]) -> None:
        self.moves = moves
        *self.starts, self.length = itertools.accumulate((move.length for move in moves), initial=0)

    def moment(self, along: float) -> tuple[Move, float]:
        """The move that is under way this far round, and how much of it is done."""
        along %= self.length
        number = bisect.bisect_right(self.starts, along) - 1
        move = self.moves[number]
        return move, round(along - self.starts[number]) / move.length


class LapPlanner(msgspec.Struct, frozen=True):
    """Plans laps of one maze, for one gait."""

    maze: Maze
    gait: Gait = Gait()

    def lap(
        self, start: Cell, length: float, walker: Walker, dice: Dice, rolls_at: Container[Cell] = ()
    ) -> Lap:
        """A lap from `start`, which must have a way out, that rolls over once at some cells."""
        way = walker.choose(self.maze, start, NORTH) or dice.pick(self.maze.ways(start))
        first = way.step(start), way
        entries = self._route(first, max(length, SHORTEST), walker, dice, rolls_at)
        rolls = [*dict.fromkeys(cell for cell, _ in entries[:-1] if cell in rolls_at)]
        waiting = set(rolls[: len(rolls) // 2 * 2])  # An even number, to end upright.
        moves: list[Move] = []
        stance = Stance(first[0], way, entering=way)
        for _, way in entries[1:]:
            moves += self._crossing(stance, way, rolls=stance.cell in waiting)
            waiting.discard(stance.cell)
            stance = moves[-1].after
        return Lap(moves)

    def _route(
        self, first: Entry, length: float, walker: Walker, dice: Dice, rolls_at: Container[Cell]
    ) -> list[Entry]:
        """The entries of a lap in order, with `first` at both ends."""
        costs = self._costs()
        back = self._ways_back(first, length + SHORTEST, costs)
        entries, seen, walked = [first], set(), 0
        totals: list[int] = []  # The lap's length, if it turned for home after each step.
        for cell, way in self._onward(first, walker, dice, back):
            here, facing = entries[-1]
            walked += costs[facing, way] + CELL * (here in rolls_at and here not in seen)
            seen.add(here)
            entries.append((cell, way))
            totals.append(walked + back[cell, way][0])
            if totals[-1] >= length:
                break
        # Of equally good steps take the last, which follows the walker the longest.
        best = min(reversed(range(len(totals))), key=lambda step: abs(totals[step] - length))
        del entries[best + 2 :]
        while entries[-1] != first:
            entries.append(back[entries[-1]][1])
        return entries

    def _onward(
        self, entry: Entry, walker: Walker, dice: Dice, known: Container[Entry]
    ) -> Iterator[Entry]:
        """The walker's entries, for ever. If it gives up or strays too far, an explorer goes on."""
        while True:
            cell, facing = entry
            way = walker.choose(self.maze, cell, facing)
            if way is None or (way.step(cell), way) not in known:
                ways = [way for way in self.maze.ways(cell) if (way.step(cell), way) in known]
                way, walker = dice.pick(ways), Explore(dice)
            yield (entry := (way.step(cell), way))

    def _ways_back(
        self, home: Entry, reach: float, costs: dict[tuple[Direction, Direction], int]
    ) -> dict[Entry, tuple[int, Entry]]:
        """For each entry within reach, how far it is from `home` and the next entry on the way."""
        found: dict[Entry, tuple[int, Entry]] = {}
        queue = [(0, home, home)]
        while queue and queue[0][0] <= reach and len(found) < _MOST_ENTRIES:
            far, entry, onward = heapq.heappop(queue)
            if entry not in found:
                found[entry] = far, onward
                cell, way = entry
                before = way.back.step(cell)
                for side in self.maze.ways(before):
                    heapq.heappush(queue, (far + costs[side.back, way], (before, side.back), entry))
        return found

    def _costs(self) -> dict[tuple[Direction, Direction], int]:
        """The length of a cell's crossing, by the way in and the way out."""
        return {
            (facing, way): sum(
                move.length for move in self._crossing(Stance((0, 0), facing, entering=facing), way)
            )
            for facing, way in itertools.product(Direction, repeat=2)
        }

    def _crossing(self, stance: Stance, way: Direction, rolls: bool = False) -> Iterator[Move]:
        """The moves from the edge of a cell to the edge of the next."""
        body = Body.standing(stance, 1, self.gait)
        while body.stance.cell == stance.cell:
            body.move, rolls = next_move(body, Intent(way, way), touched_solid=rolls), False
            yield body.move
