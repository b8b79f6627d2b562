"""One round of the classic maze: the walls rise, the walk reaches the smiley, the walls sink."""

import copy
from collections.abc import Callable
from functools import partial
from typing import Literal, Self

import msgspec
from msgspec.structs import replace

from win95maze.engine.maze.grid import NORTH, Cell, Direction, Maze
from win95maze.engine.sim.controls import Controls
from win95maze.engine.sim.events import Event, Events
from win95maze.engine.sim.mode import TICKS_PER_SECOND
from win95maze.engine.sim.moves import (
    CELL,
    Move,
    Rolling,
    Stance,
    Stepper,
    Turning,
    Walking,
    events_of,
    smoothly,
)
from win95maze.engine.sim.pilots import Autopilot, KeyboardPilot
from win95maze.engine.sim.props import Props, rat_sprite
from win95maze.engine.sim.scene import Camera, Map, Mark, Photos, Pose, Scene, Solid
from win95maze.engine.sim.walkers import Dice, make_walker
from win95maze.modes.screensaver.furnish import CELLS_A_SECOND, furnish
from win95maze.modes.screensaver.hanging import Hanging, Tour
from win95maze.modes.screensaver.mazes import Mazes
from win95maze.settings.schema import Settings

_RISE_TICKS = TICKS_PER_SECOND
_BLUE, _RED = (0.25, 0.55, 1.0), (1.0, 0.15, 0.15)
_WHITE, _ORANGE = (1.0, 1.0, 1.0), (1.0, 0.55, 0.0)


class WalkStyle(msgspec.Struct, frozen=True):
    """How the camera gets about: its walker, and how it turns and rolls."""

    walker: str
    arcs: bool
    eased: bool
    rolls: bool

    def autopilot(self, maze: Maze, cell: Cell, dice: Dice) -> Autopilot:
        return Autopilot(make_walker(self.walker, maze, cell, dice), self.arcs, self.eased)


class Round(msgspec.Struct):
    number: int
    maze: Maze
    goals: frozenset[Cell]
    props: Props
    style: WalkStyle
    dice: Dice
    pilot: Autopilot | KeyboardPilot
    stepper: Stepper
    status: Literal["running", "leaving", "sinking", "over"] = "running"
    last_facing: Direction | None = None
    """If set, the camera ends upright and facing this way, so that a clip can loop."""
    touched: Solid | None = None
    since_touch: int = 0
    hanging: Hanging | None = None
    """The user's photos, if there are any."""
    tour: Tour | None = None
    events: Events = ()
    """What the latest tick has given out."""

    @classmethod
    def begin(
        cls,
        settings: Settings,
        mazes: Mazes,
        number: int,
        first_photo: int = 0,
        has_photos: Callable[[], bool] = lambda: True,
    ) -> Self:
        maze, streams = mazes.of_round(number), partial(mazes.stream, number)
        style = WalkStyle(settings.walker, settings.turns == "arc", settings.ease, settings.roll)
        dice = Dice(streams("route").getrandbits(64))
        pilot = style.autopilot(maze, maze.start, dice)
        hanging = tour = None
        if settings.pictures:
            hanging = Hanging(maze, copy.deepcopy(pilot.walker), first_photo, mazes.monitor)
            tour = Tour(hanging, style.eased, has_photos) if style.walker == "tour" else None
        stance = Stance(maze.start, pilot.way_out(maze, Stance(maze.start, NORTH)) or NORTH)
        stepper = Stepper.standing(stance, CELLS_A_SECOND * settings.speed, _RISE_TICKS, "rising")
        props = furnish(maze, mazes.floor, stance.facing, settings, streams)
        goals = frozenset(maze.goals)
        return cls(
            number, maze, goals, props, style, dice, pilot, stepper, hanging=hanging, tour=tour
        )

    def swap_pilot(self) -> None:
        if isinstance(self.pilot, Autopilot):
            self.pilot = KeyboardPilot(self.style.eased)
        else:
            self.pilot = self.style.autopilot(self.maze, self.stepper.stance.cell, self.dice)

    def leave(self) -> None:
        """Sink the walls as soon as the present move is done."""
        if self.status == "running":
            self.status = "leaving"

    def tick(self, controls: Controls) -> Events:
        self.events = ()
        if self.touched:
            self.since_touch += self.stepper.pace
            if self.since_touch > CELL:
                self.touched = None
        if isinstance(self.pilot, KeyboardPilot):
            moved = self.pilot.drive(self.stepper, controls, self._next_move)
            self.events += moved
        elif begun := self.stepper.tick(self._next_move):
            self.events += events_of(begun)
        self.props.tick(self.maze, self.stepper.stance.cell)
        if self.hanging:
            self.hanging.follow(self.stepper.stance.cell)
        if self.tour:
            by_hand = isinstance(self.pilot, KeyboardPilot)
            self.tour.tick(self.stepper, hurried=by_hand or self.status != "running")
        return self.events

    def _next_move(self, stance: Stance) -> Move:
        if self.status == "running" and (move := self._move_on(stance)):
            return move
        if self.status in ("sinking", "over"):
            self.status = "over"
            return self.stepper.wait(state="sinking")
        self.status = "leaving"
        if self.last_facing and stance.upside_down:
            return Rolling(stance, stance.rolled())
        if self.last_facing and stance.facing != self.last_facing:
            return Turning(stance, stance.turned(self.last_facing), self.style.eased)
        self.status = "sinking"
        return self.stepper.wait(_RISE_TICKS, "sinking")

    def _move_on(self, stance: Stance) -> Move | None:
        if stance.cell in self.goals:
            if stance.entering:
                return Walking(stance, stance.centred())
            self.events += (Event.WIN,)
            return None
        if stance.entering and (solid := self.props.take_solid(stance.cell)):
            self.touched, self.since_touch = solid, 0
            self.events += (Event.PICK_UP,)
            if self.style.rolls:
                return Rolling(stance, stance.rolled())
        if isinstance(self.pilot, KeyboardPilot):
            return self.pilot.next_move(self.maze, stance) or self.stepper.wait()
        stop = self.tour.next_move(stance, self.stepper) if self.tour else None
        return stop or self.pilot.next_move(self.maze, stance)

    def scene(self, fraction: float, phase: float, map_drift: float | None) -> Scene:
        """The Scene at this fraction of the latest tick. A `map_drift` of None hides the map."""
        move, done = self.stepper.moment(fraction)
        pose = move.pose(done)
        height = done if pose.state == "rising" else 1.0
        if pose.state == "sinking":
            sunk = 1.0 if self.status == "over" and move is self.stepper.move else done
            height = 1 - sunk
            if pose.roll:  # The next maze starts upright.
                pose = replace(pose, roll=(180 + 180 * smoothly(sunk)) % 360)
        nearby = self.props.nearby
        rats = [rat.stepper.pose(fraction) for rat in nearby.rats]
        return Scene(
            self.maze,
            pose,
            Camera.first_person(pose),
            self.number,
            height,
            phase,
            sprites=(*nearby.signs, *[rat_sprite(rat, pose.heading) for rat in rats]),
            solids=nearby.solids + self._vanishing(fraction),
            pictures=self.hanging.on_face.get if self.hanging else self.props.pictures.get,
            photos=self._photos(self.hanging, move, done) if self.hanging else None,
            map=None if map_drift is None else Map(self._marks(pose, rats, phase), map_drift),
        )

    def _photos(self, hanging: Hanging, move: Move, done: float) -> Photos:
        stops, close_up = self.tour.stops(move, done, self.stepper.pace) if self.tour else ((), 0.0)
        return Photos(hanging.lane, hanging.near, hanging.reached, stops, close_up)

    def _vanishing(self, fraction: float) -> tuple[Solid, ...]:
        if not self.touched:
            return ()
        gone = min(1.0, (self.since_touch + self.stepper.pace * fraction) / CELL)
        return (replace(self.touched, radius=self.touched.radius * (1 - gone**4)),)

    def _marks(self, camera: Pose, rats: list[Pose], phase: float) -> list[Mark]:
        nearby, (start_x, start_y) = self.props.nearby, self.maze.start
        solids = [solid.position for solid in nearby.solids]
        return [
            Mark(start_x + 0.5, start_y + 0.5, 0, _RED),
            *(Mark(*sign.position[::2], 0, sign.mark) for sign in nearby.signs if sign.mark),
            *(Mark(x, y, 720 * phase, _WHITE) for x, _, y in solids),
            *(Mark(rat.x, rat.y, rat.heading, _ORANGE) for rat in rats),
            Mark(camera.x, camera.y, camera.heading, _BLUE, size=1.0),
        ]
