"""Classic: walk the screensaver's maze yourself, against the clock."""

from collections.abc import Mapping
from random import Random
from typing import Annotated, Self

import msgspec
from msgspec.structs import replace

from win95maze.base.errors import require
from win95maze.engine.maze.grid import NORTH, Cell, Maze
from win95maze.engine.maze.solve import Route, reachable, route_from
from win95maze.engine.sim.controls import ARROWS, Action, Controls
from win95maze.engine.sim.events import Events
from win95maze.engine.sim.mode import TICKS_PER_SECOND, Outcome
from win95maze.engine.sim.moves import CELL, Finished, Rising, Sinking, Stance, Waiting
from win95maze.engine.sim.pilots import KeyboardPilot
from win95maze.engine.sim.planner import RoutePlanner, keys_towards
from win95maze.engine.sim.props import Nearby, Rat, cell_of
from win95maze.engine.sim.scene import POLYHEDRA, Scene
from win95maze.engine.sim.state_machine import Body, Gait
from win95maze.engine.sim.walkers import Dice, Explore
from win95maze.modes.games.best_routes import quickest_route
from win95maze.modes.games.game import GameClock, Result, Rules, time_text
from win95maze.modes.games.setup import Setup
from win95maze.modes.games.state import Count, Heading, SavedStep, SavedWanderer, Seed, check_player
from win95maze.modes.screensaver.photo_placement import PhotoPlacement
from win95maze.modes.screensaver.prop_placement import CELLS_A_SECOND, place_props, spinning_solid
from win95maze.modes.screensaver.round import Round
from win95maze.settings.schema import Settings

_MOST_CELLS_SEARCHED = 40_000
"""In a bigger maze, par takes the shortest way, which is the quickest unless there are loops."""


class FixedSettings(msgspec.Struct, frozen=True):
    """The settings that are saved with a game, and don't change when it is resumed."""

    speed: Annotated[float, msgspec.Meta(ge=0.1, le=10)]
    roll: bool
    map: bool
    """The player can still toggle this one."""
    scenery: Seed
    """The seed that places the signs and pictures, and the rats and solids of a new game."""


class SavedRat(SavedWanderer, frozen=True):
    pace: Annotated[int, msgspec.Meta(ge=1, le=CELL // 2)]


class Save(msgspec.Struct, frozen=True):
    maze: Maze
    terms: FixedSettings
    player: SavedStep
    solids: list[tuple[Cell, str, Heading]]
    rats: list[SavedRat]
    sleeping_rats: list[SavedRat]
    """The rats that are too far from the player to move."""
    ticks: Count


class Classic:
    chart = target = None

    def __init__(self, maze: Maze, fixed: FixedSettings, body: Body, settings: Settings) -> None:
        self.clock = GameClock()
        self._fixed = fixed
        self._pilot = KeyboardPilot(hurries=False)
        self._planner = RoutePlanner.through(maze)
        self._par_planner = RoutePlanner(self._quickest_route)
        props = place_props(
            maze,
            reachable(maze, maze.start),
            _first_stance(maze).facing,
            replace(settings, speed=fixed.speed),
            lambda concern: Random(f"{fixed.scenery}/{concern}"),
        )
        self.round = Round(0, maze, props, body, self._pilot)
        if settings.pictures:
            self.round.guide = PhotoPlacement(maze, Explore(Dice(fixed.scenery)), 0)

    @classmethod
    def begin(cls, setup: Setup) -> Self:
        maze, settings = setup.solvable(setup.classic_maze()), setup.settings
        scenery = setup.stream("scenery").getrandbits(63)
        fixed = FixedSettings(settings.speed, settings.roll, settings.map, scenery)
        body = Body.rising(_first_stance(maze), CELLS_A_SECOND * fixed.speed, _gait(fixed))
        return cls(maze, fixed, body, settings)

    @classmethod
    def resume(cls, save: Save, settings: Settings) -> Self:
        maze = save.maze
        body = save.player.body(maze, CELLS_A_SECOND * save.terms.speed, _gait(save.terms))
        check_player(maze, body.stance.cell)
        game = cls(maze, save.terms, body, replace(settings, solids=0, rats=0))
        game.clock.ticks = save.ticks
        save.player.restore_keys(game._pilot)
        props, cells = game.round.props, {cell for cell, _, _ in save.solids}
        require(len(cells) == len(save.solids), "two solids share a cell")
        for cell, mesh, heading in save.solids:
            require(maze.contains(cell) and mesh in POLYHEDRA, "a solid is invalid")
            props.solids.add(cell, spinning_solid(cell, mesh, heading))
        props.nearby = Nearby()
        props.wake_near(body.stance.cell)
        props.nearby.rats = [_restored(rat, maze) for rat in save.rats]
        for rat in save.sleeping_rats:
            props.sleeping_rats.add(rat.step.after.cell, _restored(rat, maze))
        return game

    def saved(self) -> Save:
        props, player = self.round.props, SavedStep.of(self.round.body, self._pilot)
        solids = sorted((cell_of(solid), solid.mesh, solid.heading) for solid in props.solids)
        awake, asleep = (
            [SavedRat.of(rat.body, rat.pilot, rat.body.pace) for rat in rats]
            for rats in (props.nearby.rats, props.sleeping_rats)
        )
        return Save(self.round.maze, self._fixed, player, solids, awake, asleep, self.clock.ticks)

    @property
    def outcome(self) -> Outcome | None:
        return "won" if isinstance(self.round.body.move, Sinking | Finished) else None

    def tick(self, controls: Controls) -> Events:
        if controls.flips(Action.AID):
            self._fixed = replace(self._fixed, map=not self._fixed.map)
        events = self.round.tick(controls)
        move = self.round.body.move
        # A key that is tapped while the walls rise is acted on once they are up.
        pressed = controls.presses(*ARROWS) or not isinstance(move, Waiting)
        self.clock.tick(not self.outcome and not isinstance(move, Rising), pressed=pressed)
        return events

    def autopilot(self) -> Controls:
        stance = self.round.body.stance
        return keys_towards(self._planner.way_from(stance.cell), stance)

    def quickest_keys(self) -> Controls:
        """The keys that no player can beat. Unlike the autopilot, they will walk backwards."""
        stance = self.round.body.stance
        way = self._par_planner.way_from(stance.cell)
        if way == stance.facing.back:
            return Controls(frozenset([Action.DOWN]))
        return keys_towards(way, stance)

    def scene(self, fraction: float) -> Scene:
        drift = 0.0 if self._fixed.map else None
        return self.round.scene(fraction, self.clock.phase(fraction), drift)

    def readouts(self) -> Mapping[str, str]:
        return {"Time": time_text(self.clock.ticks)}

    def result(self) -> Result:
        return Result("YOU MADE IT", "You found the smiley.", self.readouts(), self.clock.ticks)

    def _quickest_route(self, cell: Cell) -> Route:
        maze = self.round.maze
        if len(maze.cells) > _MOST_CELLS_SEARCHED:
            return route_from(maze, cell)
        rolls = set(map(cell_of, self.round.props.solids if self._fixed.roll else ()))
        return quickest_route(maze, cell, self.round.body.stance.facing, rolls)


def _restored(rat: SavedRat, maze: Maze) -> Rat:
    return Rat(*rat.restored(maze, rat.pace * TICKS_PER_SECOND / CELL))


def _gait(fixed: FixedSettings) -> Gait:
    return Gait(eased=True, rolls=fixed.roll)


def _first_stance(maze: Maze) -> Stance:
    return Stance(maze.start, next(iter(maze.ways(maze.start)), NORTH))


def _score_key(setup: Setup) -> str:
    settings = setup.settings
    extras = {
        "kruskal": not setup.file and settings.generator == "kruskal",
        "rooms": not setup.file and settings.generator == "rooms",
        "side to side": not setup.file and settings.ends == "sides",
        "with map": settings.map,
        "no rolls": not settings.roll or settings.solids == 0,
        f"speed {settings.speed:g}": settings.speed != 1,
    }
    return setup.score_key(extras=extras)


RULES = Rules(
    name="classic",
    tagline="The screensaver's maze, but you do the walking.",
    goal="Find the smiley as fast as you can. Touch a spinning solid and you roll upside down, "
    "but left is still the left of the screen.",
    keys={
        "Up, Down or W, S": "Step forward, back",
        "Left, Right or A, D": "Turn",
    },
    options=("size", "speed", "map"),
    icon="""
        .....######.....
        ...##yyyyyy##...
        ..#yyyyyyyyyy#..
        .#yyyyyyyyyyyy#.
        .#yyy##yy##yyy#.
        #yyyy##yy##yyyy#
        #yyyy##yy##yyyy#
        #yyyyyyyyyyyyyy#
        #yyyyyyyyyyyyyy#
        #yy#yyyyyyyy#yy#
        #yy##yyyyyy##yy#
        .#yy###yy###yy#.
        .#yyyy####yyyy#.
        ..#yyyyyyyyyy#..
        ...##yyyyyy##...
        .....######.....
    """,
    measure="time",
    begin=Classic.begin,
    par_keys=Classic.quickest_keys,
    coded_options=("size", "generator", "ends", "speed", "roll", "solids", "map", "preset"),
    ladder=(
        {"seed": 105, "size": (4, 4)},
        {"seed": 201, "size": (5, 5)},
        {"seed": 305, "size": (6, 6)},
        {"seed": 408, "size": (7, 7)},
        {"seed": 508, "size": (8, 8)},
        {"seed": 606, "size": (10, 10)},
        {"seed": 701, "size": (12, 12)},
        {"seed": 808, "size": (14, 14)},
        {"seed": 903, "size": (16, 16)},
        {"seed": 1004, "size": (20, 20)},
    ),
    aid="map",
    score_key=_score_key,
    save=Save,
    resume=Classic.resume,
    screensaver_look=True,
)
