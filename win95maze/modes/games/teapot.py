"""Teapot: find it five times, in a maze that is built anew around you after each."""

import math
from collections.abc import Iterator, Mapping
from pathlib import Path
from random import Random
from typing import Annotated, Self

import msgspec
from msgspec.structs import replace

from win95maze.base.errors import require
from win95maze.engine.maze.generate import kruskal
from win95maze.engine.maze.grid import NORTH, Cell, Maze
from win95maze.engine.maze.solve import reachable
from win95maze.engine.sim.controls import ARROWS, NO_INPUT, Action, Controls
from win95maze.engine.sim.events import Event, Events
from win95maze.engine.sim.footsteps import Footsteps
from win95maze.engine.sim.mode import TICKS_PER_SECOND, Outcome
from win95maze.engine.sim.moves import Stance
from win95maze.engine.sim.orbit import Orbit
from win95maze.engine.sim.planner import RoutePlanner
from win95maze.engine.sim.scene import Pose, Scene, Solid, State, above, ahead
from win95maze.engine.sim.sliding import (
    Point,
    bearing,
    between,
    cell_under,
    centre_of,
    slide,
    swing,
)
from win95maze.engine.sim.state_machine import STAND, next_move
from win95maze.engine.theme.meshes import Mesh
from win95maze.media.models.load import load_model
from win95maze.modes.games.game import GameClock, Result, Rules, Target, time_text
from win95maze.modes.games.setup import Setup
from win95maze.modes.games.state import Count, Heading, SavedStep, SavedWanderer, Seed, check_player
from win95maze.settings.schema import Settings

_ENEMY_CELLS_A_SECOND = 1.3
_ENEMY_REACH = 0.42
_STUN_TICKS = 3 * TICKS_PER_SECOND
_VIOLET, _GREY = (0.75, 0.3, 1.0), (0.5, 0.5, 0.5)
FINDS_TO_WIN = 5
OWN_MODEL = "avatar"
"""The name of the user's mesh."""
RADIUS = 0.29
"""How near a wall the avatar can go: its own radius, and half the thickness of the wall."""
WALL_HEIGHT, AVATAR_HEIGHT = 0.28, 0.23

_SIDES = 5, 20
_AVATARS = {
    "sphere": (0.22, (0.2, 0.55, 1.0)),
    "cube": (0.26, (0.25, 0.8, 0.3)),
    "doughnut": (0.23, (1.0, 0.55, 0.72)),
    OWN_MODEL: (0.25, (0.85, 0.85, 0.85)),
}
"""Each one's radius and colour."""
_STRIDE = 2.8 / TICKS_PER_SECOND
_TOUCH, _TEAPOT_HEIGHT = 0.42, 0.45
_SINK_TICKS = 30
_DESKTOP_TEAL = (0.0, 0.5, 0.5)
_GOLD, _RED = (1.0, 0.8, 0.2), (0.95, 0.12, 0.1)


class SavedEnemy(SavedWanderer, frozen=True):
    stunned: Annotated[int, msgspec.Meta(ge=0, le=_STUN_TICKS)]


class Enemy:
    """A wanderer whose touch costs a point. It then lies stunned, so that it costs only one."""

    def __init__(self, maze: Maze, save: SavedEnemy) -> None:
        self.body, self._pilot = save.restored(maze, _ENEMY_CELLS_A_SECOND)
        self.stunned = save.stunned
        self._maze = maze

    @classmethod
    def at(cls, maze: Maze, cell: Cell, seed: int) -> Self:
        stance = Stance(cell, NORTH)
        return cls(maze, SavedEnemy(SavedStep(stance, stance, 0), seed, None, 0))

    def saved(self) -> SavedEnemy:
        return SavedEnemy.of(self.body, self._pilot, self.stunned)

    def catches(self, player: Point) -> bool:
        """Move for one tick, and say whether that ends in a catch."""
        if self.stunned:
            self.stunned -= 1
            return False
        body, pilot = self.body, self._pilot
        body.tick(lambda stance: next_move(body, pilot.intent(self._maze, stance) or STAND))
        pose = self.body.pose(1)
        if math.dist((pose.x, pose.y), player) < _ENEMY_REACH:
            self.stunned = _STUN_TICKS
        return bool(self.stunned)

    def solid(self, fraction: float, growth: float) -> Solid:
        pose = self.body.pose(1 if self.stunned else fraction)
        colour, spin = (_GREY, 0) if self.stunned else (_VIOLET, 4)
        return Solid("enemy", (pose.x, 0.3, pose.y), 0.3 * growth, colour, spin=spin, tumble=spin)


class Save(msgspec.Struct, frozen=True):
    maze: Maze
    """The present maze, whose goal is the teapot."""
    seed: Seed
    avatar: str
    position: Point
    heading: Heading = 0.0
    orbit: Orbit = Orbit()
    enemy: SavedEnemy | None = None
    score: Annotated[int, msgspec.Meta(ge=0, lt=FINDS_TO_WIN)] = 0
    finds: Count = 0
    rebuilding: Annotated[int, msgspec.Meta(ge=0, le=2 * _SINK_TICKS)] = _SINK_TICKS
    """The ticks left until the walls have sunk and risen again."""
    ticks: Count = 0
    birds_eye: bool | msgspec.UnsetType = msgspec.UNSET


class Teapot:
    chart = None

    def __init__(self, save: Save) -> None:
        self.maze, self.position, self.orbit = save.maze, save.position, save.orbit
        self.enemy = Enemy(save.maze, save.enemy) if save.enemy else None
        self.score, self.finds, self.rebuilding = save.score, save.finds, save.rebuilding
        self.clock = GameClock(save.ticks)
        self.outcome: Outcome | None = None
        self._seed, self._avatar, self._heading = save.seed, save.avatar, save.heading
        self._planner = RoutePlanner.through(save.maze)
        self._footsteps = Footsteps()
        self._rolled = 0.0
        self._birds_eye = bool(save.birds_eye)
        self._eye = self._within_limits(save.orbit)
        """It lags `orbit` a little, to smooth the notches of a wheel."""
        self._before = self.position, self._eye

    @classmethod
    def begin(cls, setup: Setup) -> Self:
        settings, random = setup.settings, setup.stream("maze")
        width, height = settings.size
        cells = kruskal(width, height, random)
        maze = Maze(width, height, cells, (0, height - 1), ((width - 1, 0),))
        enemy = _far_enemy(maze, random).saved() if settings.enemy else None
        avatar = OWN_MODEL if isinstance(settings.avatar, Path) else settings.avatar
        seed = setup.stream("rebuilds").getrandbits(63)
        save = Save(maze, seed, avatar, centre_of(maze.start), enemy=enemy)
        if settings.birds_eye:
            save = replace(save, orbit=Orbit(zoom=1.0), birds_eye=True)
        return cls(save)

    @classmethod
    def resume(cls, save: Save, settings: Settings) -> Self:
        sides = save.maze.width, save.maze.height
        require(_SIDES[0] <= min(sides) <= max(sides) <= _SIDES[1], "the maze is the wrong size")
        check_player(save.maze, cell_under(save.position))
        require(save.avatar in _AVATARS, "the avatar is unknown")
        game = cls(save)
        if isinstance(settings.avatar, Path):
            game._avatar = OWN_MODEL
        elif save.avatar == OWN_MODEL:
            game._avatar = settings.avatar
        return game

    def saved(self) -> Save:
        return Save(
            self.maze,
            self._seed,
            self._avatar,
            self.position,
            self._heading,
            self.orbit,
            self.enemy.saved() if self.enemy else None,
            self.score,
            self.finds,
            self.rebuilding,
            self.clock.ticks,
            self._birds_eye or msgspec.UNSET,
        )

    @property
    def target(self) -> Target | None:
        is_sought = not self.outcome and self.rebuilding <= _SINK_TICKS
        return Target("Teapot", above(self.maze.goals[0], _TEAPOT_HEIGHT)) if is_sought else None

    def tick(self, controls: Controls) -> Events:
        self._before = self.position, self._eye
        if controls.flips(Action.AID):
            self._birds_eye = not self._birds_eye
            self.orbit = replace(self.orbit, zoom=1.0 if self._birds_eye else Orbit().zoom)
        self.orbit = self._within_limits(self.orbit.steered(controls))
        self._eye = self._eye.towards(self.orbit, 0.3)
        self.clock.tick(not self.outcome and not self.rebuilding, pressed=controls.presses(*ARROWS))
        if self.rebuilding:
            self._rebuild()
        elif self.clock.ticks and not self.outcome:  # The enemy waits for the first key too.
            stride = self._move(controls)
            self._check_touches()
            moved = self._footsteps.follow(self._before[0], self.position, stride)
            return self.clock.events + moved
        return ()

    def autopilot(self) -> Controls:
        if self.rebuilding:
            return NO_INPUT
        cell = cell_under(self.position)
        way = self._planner.way_from(cell)
        target = centre_of(way.step(cell) if way else cell)
        right, down = ahead(bearing(self.position, target) - self.orbit.heading)
        pulls = {Action.RIGHT: right, Action.LEFT: -right, Action.DOWN: down, Action.UP: -down}
        return Controls(frozenset(key for key, pull in pulls.items() if pull > 0.38))

    def scene(self, fraction: float) -> Scene:
        position, eye = self._before
        x, y = between(position, self.position, fraction)
        # From 1 as the walls begin to sink, through 0, to -1 when they have risen again.
        rise = min(self.rebuilding + 1 - fraction, 2 * _SINK_TICKS) / _SINK_TICKS - 1
        state: State = "sinking" if rise > 0 else "rising"
        if not self.rebuilding:
            rise, state = 1.0, "walking"
        return Scene(
            self.maze,
            Pose(x, y, self._heading, 0.0, state),
            eye.towards(self._eye, fraction).camera(self.maze, (x, y)),
            height=WALL_HEIGHT * max(abs(rise), 0.01),
            phase=self.clock.phase(fraction),
            age=self.clock.seconds(fraction),
            solids=tuple(self._solids((x, y), abs(rise), fraction)),
            backdrop=_DESKTOP_TEAL,
        )

    def readouts(self) -> Mapping[str, str]:
        return {"Score": f"{self.score}/{FINDS_TO_WIN}", "Time": time_text(self.clock.ticks)}

    def result(self) -> Result:
        figures = {**self.readouts()}
        if self.enemy:
            figures["Points lost"] = str(self.finds - self.score)
        return Result("WINNER", "Put the kettle on.", figures, self.clock.ticks)

    def _within_limits(self, orbit: Orbit) -> Orbit:
        return orbit if self._birds_eye else orbit.kept_close()

    def _move(self, controls: Controls) -> float:
        """Move as the keys ask, and return how far they asked for."""
        right, up = controls.axis(Action.LEFT, Action.RIGHT), controls.axis(Action.DOWN, Action.UP)
        if not (right or up):
            return 0.0
        heading = self.orbit.heading + math.degrees(math.atan2(right, up))
        east, south = ahead(heading)
        moved = slide(self.maze, self.position, (east * _STRIDE, south * _STRIDE), RADIUS)
        self._rolled += math.degrees(math.dist(self.position, moved) / AVATAR_HEIGHT)
        self._heading = (self._heading + 0.25 * swing(self._heading, heading)) % 360
        self.position = moved
        return _STRIDE

    def _check_touches(self) -> None:
        if math.dist(self.position, centre_of(self.maze.goals[0])) < _TOUCH:
            self.score += 1
            self.finds += 1
            if self.score == FINDS_TO_WIN:
                self.outcome = "won"
                self.clock.emit(Event.WIN)
            else:
                self.rebuilding = 2 * _SINK_TICKS
                self.clock.emit(Event.PICK_UP)
                self.clock.announce(f"Found it! {FINDS_TO_WIN - self.score} to go", _GOLD)
        elif self.enemy and self.enemy.catches(self.position):
            self.clock.emit(Event.TRAP)
            self.clock.announce("Ouch! You lose a point" if self.score else "Ouch!", _RED)
            self.score = max(0, self.score - 1)

    def _rebuild(self) -> None:
        """One tick of rebuilding. The player slides to a cell's middle, clear of new walls."""
        self.rebuilding -= 1
        cell = cell_under(self.position)
        if self.rebuilding > _SINK_TICKS:
            self.position = between(self.position, centre_of(cell), 0.2)
        elif self.rebuilding == _SINK_TICKS:
            self.position = centre_of(cell)
            random, size = Random(f"{self._seed}/{self.finds}"), (self.maze.width, self.maze.height)
            maze = Maze(*size, kruskal(*size, random), cell, ())
            self.maze = replace(maze, goals=(_far_cell(maze, random),))
            self._planner = RoutePlanner.through(self.maze)
            self.enemy = self.enemy and _far_enemy(self.maze, random)

    def _solids(self, player: Point, growth: float, fraction: float) -> Iterator[Solid]:
        heading, tilt = self._heading, -self._rolled
        if self._avatar == "doughnut":
            heading, tilt = self._rolled, 18.0  # It wobbles like a spun coin.
        elif self._avatar == OWN_MODEL:
            heading, tilt = heading + 180, 0.0  # Most models face the viewer.
        radius, colour = _AVATARS[self._avatar]
        at = player[0], AVATAR_HEIGHT, player[1]
        yield Solid(self._avatar, at, radius, colour, heading, tilt=tilt)

        bob = 0.05 * math.sin(4 * math.tau * self.clock.phase(fraction))
        at = above(self.maze.goals[0], _TEAPOT_HEIGHT + bob)
        yield Solid("teapot", at, 0.46 * growth, _GOLD, spin=3)
        if self.enemy:
            is_still = self.rebuilding or self.outcome or not self.clock.ticks
            yield self.enemy.solid(1 if is_still else fraction, growth)


def _far_enemy(maze: Maze, random: Random) -> Enemy:
    return Enemy.at(maze, _far_cell(maze, random), random.getrandbits(64))


def _far_cell(maze: Maze, random: Random) -> Cell:
    nearest_first = reachable(maze, maze.start)
    return maze.cell_at(random.choice(nearest_first[len(nearest_first) // 2 :]))


def _score_key(setup: Setup) -> str:
    extras = {"with enemy": setup.settings.enemy, "bird's-eye view": setup.settings.birds_eye}
    return replace(setup, file=None).score_key(extras=extras)


def _own_model(settings: Settings) -> dict[str, Mesh]:
    return {OWN_MODEL: load_model(settings.avatar)} if isinstance(settings.avatar, Path) else {}


RULES = Rules(
    name="teapot",
    tagline="Chase a teapot through a maze that won't stay put.",
    goal=f"Find the spinning teapot {FINDS_TO_WIN} times. Each find moves it and builds a new "
    "maze around you. If there is an enemy, its touch costs a point.",
    keys={
        "Arrows or W, A, S, D": "Move, as the camera sees it",
        "Left-drag or Q, E": "Orbit",
        "Wheel or Z, X": "Zoom (right-drag does too)",
    },
    options=("size", "avatar", "enemy", "birds_eye"),
    icon="""
        ................
        ................
        .......##.......
        ......#yy#......
        .....######.....
        ....#ywyyys#..##
        .############.#y
        #yy#ywyyyyys##y#
        #y##ywyyyyys#yy#
        #y#ywyyyyyyysys#
        #y#ywyyyyyyyss#.
        .##yyyyyyyyys#..
        ..#yyyyyyyyss#..
        ...#ssssssss#...
        ....########....
        ................
    """,
    measure="time",
    begin=Teapot.begin,
    coded_options=("size", "enemy", "birds_eye"),
    ladder=(
        {"seed": 100, "size": (5, 5)},
        {"seed": 203, "size": (6, 6)},
        {"seed": 302, "size": (7, 7)},
        {"seed": 403, "size": (8, 8)},
        {"seed": 508, "size": (9, 9), "enemy": True},
        {"seed": 606, "size": (10, 10), "enemy": True},
        {"seed": 702, "size": (12, 12), "enemy": True},
        {"seed": 806, "size": (14, 14), "enemy": True},
        {"seed": 901, "size": (16, 16), "enemy": True},
        {"seed": 1008, "size": (18, 18), "enemy": True},
    ),
    aid="birds_eye",
    score_key=_score_key,
    save=Save,
    resume=Teapot.resume,
    look={"wall_texture": "brick", "floor_texture": "plain-floor"},
    meshes=_own_model,
    sides=_SIDES,
    plays_files=False,
    movement="third person",
)
