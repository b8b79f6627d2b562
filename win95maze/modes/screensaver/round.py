"""One round of the classic maze: the walls rise, the walk reaches the smiley, the walls sink."""

from functools import partial
from typing import TYPE_CHECKING, Protocol, Self

from msgspec.structs import replace

from win95maze.engine.maze.grid import NORTH, Maze
from win95maze.engine.sim.controls import Controls
from win95maze.engine.sim.events import Event, Events
from win95maze.engine.sim.mode import TICKS_PER_SECOND
from win95maze.engine.sim.moves import (
    CELL,
    Finished,
    Move,
    Rising,
    Sinking,
    Stance,
    events_of,
    smoothly,
)
from win95maze.engine.sim.pilots import Autopilot, KeyboardPilot
from win95maze.engine.sim.props import Props
from win95maze.engine.sim.scene import Scene, Solid
from win95maze.engine.sim.state_machine import FINISH, Body, Gait, Intent, next_move
from win95maze.engine.sim.walkers import make_walker
from win95maze.engine.theme.look import Look
from win95maze.modes.screensaver.mazes import Mazes
from win95maze.modes.screensaver.prop_placement import CELLS_A_SECOND, place_props
from win95maze.modes.screensaver.scenes import scene_of
from win95maze.settings.schema import Settings

if TYPE_CHECKING:
    from win95maze.engine.sim.crane import Crane
    from win95maze.engine.sim.stroller import Stroller


class Guide(Protocol):
    """What a round may be given to lead the camera and add to the Scene, as the photo tour does."""

    def intent(self, stance: Stance) -> Intent | None:
        """What the camera should do next, or None to leave that to the autopilot."""

    def follow(self, camera: Body, let_go: bool) -> None:
        """Note where the camera is after a tick. `let_go` if the user skips or is steering."""

    def add_to(self, scene: Scene, move: Move, done: float) -> Scene:
        """The scene with the guide's part put in, when so much of this move is done."""


class Round:
    """A maze, its props, and the camera that walks through it."""

    def __init__(
        self,
        number: int,
        maze: Maze,
        props: Props,
        body: Body,
        pilot: Autopilot | KeyboardPilot,
    ) -> None:
        self.number, self.maze, self.props = number, maze, props
        self.body, self.pilot = body, pilot
        """The camera's place in the state machine, and what steers it."""
        self.guide: Guide | None = None
        self.ending = FINISH
        """What the camera does at the goal."""
        self.stroller: Stroller | None = None
        """If set, the autopilot's moves follow curves."""
        self.crane: Crane | None = None
        """If set, the camera rises at the end, and the walls don't sink."""
        self.fades_in = False
        """It comes out of the black in which a crane shot ends."""
        self.skipped = False
        """The user has asked for the next maze."""
        self._goals = frozenset(maze.goals)
        self._touched: Solid | None = None
        """The solid that is shrinking away."""
        self._since_touch = 0
        self._ticks = 0
        self._events: Events = ()

    @classmethod
    def begin(cls, settings: Settings, mazes: Mazes, number: int, look: Look | None = None) -> Self:
        """The round of this number, counted from 0, with its walls about to rise.

        It ends with a crane shot if the `look` gives it a sky.
        """
        maze, dice = mazes.of_round(number), mazes.dice(number, "route")
        pilot = Autopilot(make_walker(settings.walker, maze, maze.start, dice))
        pilot.intent(maze, Stance(maze.start, NORTH))  # So that it starts facing its first way.
        stance = Stance(maze.start, pilot.way or NORTH)
        strolls = settings.walker == "stroll"
        gait = Gait(
            arcs=strolls or settings.turns == "arc", eased=settings.ease, rolls=settings.roll
        )
        body = Body.rising(stance, CELLS_A_SECOND * settings.speed, gait)
        props = place_props(
            maze, mazes.floor, stance.facing, settings, partial(mazes.stream, number)
        )
        round = cls(number, maze, props, body, pilot)
        if strolls:
            from win95maze.engine.sim.stroll import Stroll
            from win95maze.engine.sim.stroller import Stroller

            assert isinstance(pilot.walker, Stroll)
            round.stroller = Stroller(pilot.walker, lambda at: gait.rolls and props.has_solid(at))
        if look and look.theme_of(number).sky:
            from win95maze.engine.sim.crane import Crane

            round.crane = Crane(maze, look.fov)
        return round

    @property
    def is_over(self) -> bool:
        return isinstance(self.body.move, Finished)

    def tick(self, controls: Controls) -> Events:
        self._ticks += 1
        self._events = ()
        if self._touched:
            self._since_touch += self.body.pace
            if self._since_touch > CELL:
                self._touched = None
        if isinstance(self.pilot, KeyboardPilot):
            moved = self.pilot.drive(self.body, controls, self._choose_move)
            self._events += moved
        elif begun := self.body.tick(self._choose_move):
            self._events += events_of(begun)
        self.props.tick(self.maze, self.body.stance.cell)
        if self.guide:
            self.guide.follow(self.body, self.skipped or isinstance(self.pilot, KeyboardPilot))
        if self.crane:
            self.crane.follow(self.body, self.skipped)
        return self._events

    def scene(self, fraction: float, phase: float, map_drift: float | None) -> Scene:
        """The Scene at this fraction of the latest tick.

        `phase` and `map_drift` are as in `Scene` and `Map`. A `map_drift` of None hides the map.
        """
        move, done = self.body.moment(fraction)
        nearby = self.props.nearby
        scene = scene_of(
            self.maze,
            move,
            done,
            rats=[rat.body.pose(fraction) for rat in nearby.rats],
            solids=nearby.solids,
            vanishing=self._vanishing(fraction),
            signs=nearby.signs,
            pictures=self.props.pictures,
            number=self.number,
            phase=phase,
            map_drift=map_drift,
            age=(self._ticks + fraction) / TICKS_PER_SECOND,
        )
        if self.fades_in and isinstance(move, Rising):
            scene = replace(scene, brightness=smoothly(done))
        if self.crane:
            scene = self.crane.add_to(scene, self.body, fraction)
        return self.guide.add_to(scene, move, done) if self.guide else scene

    def _choose_move(self, stance: Stance) -> Move:
        """Give the state machine what it needs to know, as each move ends."""
        if self.stroller and (onward := self.stroller.walk_on(self.body)):
            return onward
        intent, touched_solid = self._intent(stance), self._take_solid(stance)
        if self.stroller:
            by_hand = isinstance(self.pilot, KeyboardPilot)
            move = self.stroller.next_move(self.body, intent, touched_solid, by_hand)
        else:
            move = next_move(self.body, intent, touched_solid)
        if isinstance(move, Sinking) and stance.cell in self._goals:
            self._events += (Event.WIN,)
        return move

    def _intent(self, stance: Stance) -> Intent:
        """Where the camera wants to go. A guide has the first say, unless a person is steering."""
        if self.skipped or stance.cell in self._goals:
            return self.ending
        guided = self.guide and isinstance(self.pilot, Autopilot) and self.guide.intent(stance)
        return guided or self.pilot.intent(self.maze, stance) or self.ending

    def _take_solid(self, stance: Stance) -> bool:
        """Take away the solid of a cell that the camera is entering, and say if there was one."""
        if self.skipped or not stance.entering or not (solid := self.props.take_solid(stance.cell)):
            return False
        self._touched, self._since_touch = solid, 0
        self._events += (Event.PICK_UP,)
        return True

    def _vanishing(self, fraction: float) -> tuple[Solid, ...]:
        """The solid that was just touched, at the size that it has shrunk to."""
        if not self._touched:
            return ()
        gone = min(1.0, (self._since_touch + self.body.pace * fraction) / CELL)
        return (replace(self._touched, radius=self._touched.radius * (1 - gone**4)),)
