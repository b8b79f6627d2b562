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
from win95maze.engine.sim.moves import CELL, Move, Rolling, Stance, Stepper
from win95maze.engine.sim.pilots import Autopilot
from win95maze.engine.sim.walkers import Dice, Explore, FollowRoute, Walker

SHORTEST = 6 * CELL
"""A step to the next cell, an about-turn, a step back and another about-turn."""

_MOST_DOORS = 40_000  # Keeps the planning quick in a huge maze.

Door = tuple[Cell, Direction]
"""A place on a lap: the edge of a cell, on the way in, and the direction of that way."""


class Lap:
    """Moves of which the last leads into the first."""

    def __init__(self, moves: list[Move]) -> None:
        self.moves = moves
        *self.starts, self.length = itertools.accumulate((move.length for move in moves), initial=0)

    def stepper_at(self, along: float) -> Stepper:
        """A body that stands still this far round."""
        along %= self.length
        number = bisect.bisect_right(self.starts, along) - 1
        move = self.moves[number]
        return Stepper(0, move, move, round(along - self.starts[number]))


class Planner(msgspec.Struct, frozen=True):
    """Plans laps of one maze, with one way of turning."""

    maze: Maze
    arcs: bool = True
    eased: bool = False

    def lap(
        self, start: Cell, length: float, walker: Walker, dice: Dice, rolls_at: Container[Cell] = ()
    ) -> Lap:
        """A lap from `start`, which must have a way out, that rolls over once at some cells."""
        way = walker.choose(self.maze, start, NORTH) or dice.pick(self.maze.ways(start))
        first = way.step(start), way
        doors = self._route(first, max(length, SHORTEST), walker, dice, rolls_at)
        rolls = [*dict.fromkeys(cell for cell, _ in doors[:-1] if cell in rolls_at)]
        waiting = set(rolls[: len(rolls) // 2 * 2])  # An even number, to end upright.
        moves: list[Move] = []
        stance = Stance(first[0], way, entering=way)
        for _, way in doors[1:]:
            if stance.cell in waiting:
                waiting.remove(stance.cell)
                moves.append(Rolling(stance, stance := stance.rolled()))
            moves += self._crossing(stance, way)
            stance = moves[-1].after
        return Lap(moves)

    def _route(
        self, first: Door, length: float, walker: Walker, dice: Dice, rolls_at: Container[Cell]
    ) -> list[Door]:
        """The doors of a lap in order, with `first` at both ends."""
        costs = self._costs()
        back = self._ways_back(first, length + SHORTEST, costs)
        doors, seen, walked = [first], set(), 0
        totals: list[int] = []  # The lap's length, if it turned for home after each step.
        for cell, way in self._onward(first, walker, dice, back):
            here, facing = doors[-1]
            walked += costs[facing, way] + CELL * (here in rolls_at and here not in seen)
            seen.add(here)
            doors.append((cell, way))
            totals.append(walked + back[cell, way][0])
            if totals[-1] >= length:
                break
        # Of equally good steps take the last, which follows the walker the longest.
        best = min(reversed(range(len(totals))), key=lambda step: abs(totals[step] - length))
        del doors[best + 2 :]
        while doors[-1] != first:
            doors.append(back[doors[-1]][1])
        return doors

    def _onward(
        self, door: Door, walker: Walker, dice: Dice, known: Container[Door]
    ) -> Iterator[Door]:
        """The walker's doors, for ever. If it gives up or strays too far, an explorer goes on."""
        while True:
            cell, facing = door
            way = walker.choose(self.maze, cell, facing)
            if way is None or (way.step(cell), way) not in known:
                ways = [way for way in self.maze.ways(cell) if (way.step(cell), way) in known]
                way, walker = dice.pick(ways), Explore(dice)
            yield (door := (way.step(cell), way))

    def _ways_back(
        self, home: Door, reach: float, costs: dict[tuple[Direction, Direction], int]
    ) -> dict[Door, tuple[int, Door]]:
        """For each door within reach, how far it is from `home` and the next door on the way."""
        found: dict[Door, tuple[int, Door]] = {}
        queue = [(0, home, home)]
        while queue and queue[0][0] <= reach and len(found) < _MOST_DOORS:
            far, door, onward = heapq.heappop(queue)
            if door not in found:
                found[door] = far, onward
                cell, way = door
                before = way.back.step(cell)
                for side in self.maze.ways(before):
                    heapq.heappush(queue, (far + costs[side.back, way], (before, side.back), door))
        return found

    def _costs(self) -> dict[tuple[Direction, Direction], int]:
        """The length of a cell's crossing, by the way in and the way out."""
        return {
            (facing, way): sum(
                move.length for move in self._crossing(Stance((0, 0), facing, entering=facing), way)
            )
            for facing, way in itertools.product(Direction, repeat=2)
        }

    def _crossing(self, stance: Stance, way: Direction) -> Iterator[Move]:
        """The moves from the edge of a cell to the edge of the next."""
        pilot, cell = Autopilot(FollowRoute([way]), self.arcs, self.eased), stance.cell
        while stance.cell == cell and (move := pilot.next_move(self.maze, stance)):
            yield move
            stance = move.after
