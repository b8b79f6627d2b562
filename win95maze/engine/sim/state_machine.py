"""The Walking, Turning and Rolling state machine, which moves the camera, the rats and the players.

A body's state is the move that it is making: `Body.move`. Every move ends at one of two places, and
there `next_move` chooses the next one.

          Rising
            │
            ▼             Walking, out of the cell
    ┌───────────────────┐ ───────────────────────► ┌───────────────────┐
    │ a cell's middle   │                          │ a cell's edge     │
    └───────────────────┘ ◄─────────────────────── └───────────────────┘
      │      ⇅        ⇅    Walking, into the cell      ⇅            ⇅
      │   Turning  Waiting                          Rolling      Turning
      │   on the   with nowhere                     if the cell  in an arc, to the
      ▼   spot     to go                            has a solid  edge of the next cell
    Sinking, at the goal ──► Finished

Where the body wants to go is not decided here. A pilot or a guide says that, as an Intent.
A stroll bends the moves that are chosen here into curves: see `stroller.py`.
"""

from collections.abc import Callable
from typing import Self

import msgspec

from win95maze.engine.maze.grid import Direction
from win95maze.engine.sim.mode import TICKS_PER_SECOND
from win95maze.engine.sim.moves import (
    CELL,
    Finished,
    Move,
    Rising,
    Rolling,
    Sinking,
    Stance,
    Turning,
    Waiting,
    Walking,
)
from win95maze.engine.sim.scene import Pose

_RISE_TICKS = TICKS_PER_SECOND
"""How long the walls take to rise, and to sink."""
_FASTEST = CELL // 3
"""The most that hurrying covers in a tick. It is shorter than any step, so none is skipped."""


class Gait(msgspec.Struct, frozen=True):
    """How a body turns and rolls."""

    arcs: bool = True
    """It rounds a corner without stopping."""
    eased: bool = False
    """Its turns start and end gently."""
    instant_turns: bool = False
    rolls: bool = True


class Intent(msgspec.Struct, frozen=True):
    """What a body wants to do in its present cell."""

    facing: Direction | None = None
    """The way to turn first."""
    way: Direction | None = None
    """The way to leave the cell. With none, the body waits in the middle or finishes there."""
    sweep: bool = False
    """Cross the cell in an arc even if the way is straight on, as in going round a landmark."""
    wait_ticks: int = 1
    finish: bool = False
    upright: bool = False
    """Roll the right way up first. A looping video needs that, to end as it began."""


STAND = Intent()
FINISH = Intent(finish=True)


def next_move(body: "Body", intent: Intent, touched_solid: bool = False) -> Move:
    """The move that follows the body's present one. Every transition is here.

    `touched_solid` says that the cell which the body is entering had a spinning solid in it.
    """
    stance, gait = body.stance, body.gait
    if isinstance(body.move, Sinking | Finished):
        return Finished(stance, body.pace)

    # On a cell's edge.
    if stance.entering:
        if touched_solid and gait.rolls:
            return Rolling(stance, stance.rolled())
        forwards = stance.entering == stance.facing
        if gait.arcs and forwards and intent.way in (stance.facing.left, stance.facing.right):
            return Turning(stance, stance.leaving(intent.way).turned(intent.way), gait.eased)
        if intent.sweep and forwards and intent.way == stance.facing:
            return Turning(stance, stance.leaving(stance.facing))
        return Walking(stance, stance.centred())

    # In a cell's middle.
    if intent.upright and stance.upside_down:
        return Rolling(stance, stance.rolled())
    if intent.facing and intent.facing != stance.facing:
        if not gait.instant_turns:
            return Turning(stance, stance.turned(intent.facing), gait.eased)
        stance = stance.turned(intent.facing)
    if intent.way:
        return Walking(stance, stance.leaving(intent.way))
    if intent.finish:
        return Sinking(stance, body.pace * _RISE_TICKS)
    return Waiting(stance, body.pace * intent.wait_ticks)


class Body(msgspec.Struct):
    """The camera, a rat or a player: whatever goes from cell to cell, one move after another."""

    gait: Gait
    pace: int
    """The length covered in a tick, where a cell is CELL long. No move may be shorter."""
    move: Move
    """The move under way, which is the state machine's state."""
    previous: Move
    """The move before, for a frame that falls in the part of the tick before `move` began."""
    progress: int
    """How far into `move` the body is, at the end of the latest tick."""
    gained: int = 0
    """How much farther than its pace it went in the latest tick, by hurrying."""

    @classmethod
    def standing(cls, stance: Stance, cells_a_second: float, gait: Gait) -> Self:
        """A body that is ready to choose its first move."""
        pace = round(cells_a_second * CELL / TICKS_PER_SECOND)
        wait = Waiting(stance, pace)
        return cls(gait, pace, wait, wait, pace)

    @classmethod
    def rising(cls, stance: Stance, cells_a_second: float, gait: Gait) -> Self:
        """A body that waits for the walls to rise round it."""
        body = cls.standing(stance, cells_a_second, gait)
        body.move = body.previous = Rising(stance, body.pace * _RISE_TICKS)
        return body

    @property
    def stance(self) -> Stance:
        """The stance in which the present move ends."""
        return self.move.after

    def tick(self, choose: Callable[[Stance], Move]) -> Move | None:
        """Go on for a tick. If the move ends in it, `choose` the next one, and return that."""
        self.progress += self.pace
        self.gained = 0
        if self.progress > (length := self.move.length):
            self.progress -= length
            self.previous, self.move = self.move, choose(self.move.after)
            return self.move
        return None

    def hurry(self, choose: Callable[[Stance], Move], haste: float) -> Move | None:
        """A tick at `haste` times the pace. Waiting is never hurried."""
        waiting = isinstance(self.move, Waiting)
        stride = self.pace if waiting else max(self.pace, min(round(self.pace * haste), _FASTEST))
        self.progress += stride - self.pace
        begun = self.tick(choose)
        beyond = max(0, self.progress - self.move.length)  # A wait may be shorter than the stride.
        self.progress -= beyond
        self.gained = stride - self.pace - beyond
        return begun

    def moment(self, fraction: float) -> tuple[Move, float]:
        """The move under way at this fraction of the latest tick, and how much of it is done."""
        along = self.progress - (self.pace + self.gained) * (1 - fraction)
        if along < 0:
            return self.previous, 1 + along / self.previous.length
        return self.move, along / self.move.length

    def pose(self, fraction: float) -> Pose:
        """Where the body is at this fraction of the latest tick."""
        move, done = self.moment(fraction)
        return move.pose(done)
