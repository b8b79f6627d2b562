"""The parts that saved games share, and the checks that make a loaded one safe to play.

Every field's name is part of the format, those of Maze, Room and Stance too. The saves kept with
the tests must go on loading.
"""

from collections.abc import Iterator
from typing import Annotated, Literal, Self

import msgspec

from win95maze.base.errors import require
from win95maze.engine.maze.blocks import from_walls, walls_of
from win95maze.engine.maze.grid import DIRECTIONS, Cell, Direction, Maze, Room
from win95maze.engine.maze.solve import shortest_route
from win95maze.engine.sim.controls import ARROWS, Action
from win95maze.engine.sim.moves import Move, Rising, Rolling, Stance, Turning, Waiting, Walking
from win95maze.engine.sim.pilots import MOST_TAPS, Autopilot, KeyboardPilot
from win95maze.engine.sim.scene import State
from win95maze.engine.sim.state_machine import Body, Gait
from win95maze.engine.sim.walkers import Dice, Wander
from win95maze.settings.schema import MAX_SIDE

Count = Annotated[int, msgspec.Meta(ge=0, le=2**40)]
Seed = Annotated[int, msgspec.Meta(ge=0, le=2**63 - 1)]
Heading = Annotated[float, msgspec.Meta(ge=0, le=360)]
Tap = Literal["up", "down", "left", "right"]

_TAPS: dict[Action, Tap] = dict(zip(ARROWS, ("left", "right", "up", "down"), strict=True))


def check_maze(maze: Maze) -> None:
    sides = maze.width, maze.height
    require(1 <= min(sides) <= max(sides) <= MAX_SIDE, "the maze's size is out of range")
    require(len(maze.cells) == maze.width * maze.height, "the maze is the wrong length")
    require(from_walls(*walls_of(maze)).cells == maze.cells, "the maze's walls don't join up")
    require(len(set(maze.goals)) == len(maze.goals), "a goal is listed twice")
    ends = (maze.start, *maze.goals)
    require(maze.goals and all(map(maze.contains, ends)), "the maze has no start or no goal")
    require(all(_fits(room, maze) for room in maze.rooms), "a room doesn't fit the maze")
    middles = [room.middle[1] for room in maze.rooms]
    require(middles == sorted(middles), "the rooms are out of order")
    area = sum(room.width * room.height for room in maze.rooms)
    require(area <= len(maze.cells), "the rooms overlap")


def _fits(room: Room, maze: Maze) -> bool:
    corners = (room.x, room.y), (room.x + room.width - 1, room.y + room.height - 1)
    is_even = all(side > 0 and side % 2 == 0 for side in (room.width, room.height))
    return is_even and all(map(maze.contains, corners))


def check_player(maze: Maze, cell: Cell) -> None:
    require(maze.contains(cell), "the player is outside the maze")
    require(shortest_route(maze, cell, maze.goals) is not None, "the player is walled in")


class SavedStep(msgspec.Struct, frozen=True, omit_defaults=True):
    """A Body part of the way through a move, and the taps that wait for its end."""

    before: Stance
    after: Stance
    progress: Count
    wait_ticks: Annotated[int, msgspec.Meta(ge=1, le=600)] = 1
    wait_state: State = "walking"
    tap: Tap | None = None
    later_taps: Annotated[tuple[Tap, ...], msgspec.Meta(max_length=MOST_TAPS)] = ()
    repeating: bool = False

    @classmethod
    def of(cls, body: Body, pilot: KeyboardPilot | None = None) -> Self:
        move, taps = body.move, [_TAPS[tap] for tap in pilot.taps] if pilot else []
        keys = taps[0] if taps else None, tuple(taps[1:]), bool(pilot and pilot.repeating)
        if isinstance(move, Waiting):
            ticks = move.length // body.pace
            return cls(move.after, move.after, body.progress, ticks, move.pose(0).state, *keys)
        return cls(move.before, move.after, body.progress, 1, "walking", *keys)

    def restore_keys(self, pilot: KeyboardPilot) -> None:
        pilot.taps = [Action[tap.upper()] for tap in (self.tap, *self.later_taps) if tap]
        pilot.repeating = self.repeating

    def body(self, maze: Maze, cells_a_second: float, gait: Gait) -> Body:
        before = self.before
        require(maze.contains(before.cell), "a character is outside the maze")
        in_a_wall = before.entering and not maze.is_open(before.cell, before.entering.back)
        require(not in_a_wall, "a character is inside a wall")
        body = Body.standing(before, cells_a_second, gait)
        kind = Rising if self.wait_state == "rising" else Waiting
        body.previous = kind(before, body.pace * self.wait_ticks)
        possible = (body.previous, *_moves_from(maze, before, gait.eased))
        moves = [move for move in possible if move.after == self.after]
        require(moves, "a character is making an impossible move")
        body.move, body.progress = moves[0], min(self.progress, moves[0].length)
        return body


class SavedWanderer(msgspec.Struct, frozen=True):
    """A rat or an enemy, with all that decides where it will go."""

    step: SavedStep
    dice: int
    way: Direction | None

    @classmethod
    def of(cls, body: Body, pilot: Autopilot, *more: int) -> Self:
        """Save a wanderer. `more` are the values of a subclass's own fields."""
        assert isinstance(pilot.walker, Wander)
        way = pilot.way if pilot.cell == body.stance.cell else None
        return cls(SavedStep.of(body), pilot.walker.dice.state, way, *more)

    def restored(self, maze: Maze, cells_a_second: float) -> tuple[Body, Autopilot]:
        body = self.step.body(maze, cells_a_second, Gait())
        into_wall = self.way and not maze.is_open(body.stance.cell, self.way)
        require(not into_wall, "a character is heading into a wall")
        return body, Autopilot(Wander(Dice(self.dice % 2**64)), body.stance.cell, self.way)


def _moves_from(maze: Maze, stance: Stance, eased: bool) -> Iterator[Move]:
    ways = maze.ways(stance.cell)
    if stance.entering:
        yield Walking(stance, stance.centred())
        yield Rolling(stance, stance.rolled())
        for way in (stance.entering.left, stance.entering.right):
            if way in ways and stance.facing == stance.entering:
                yield Turning(stance, stance.leaving(way).turned(way), eased)
    else:
        yield from (Walking(stance, stance.leaving(way)) for way in ways)
        yield from (Turning(stance, stance.turned(way), eased) for way in DIRECTIONS)
