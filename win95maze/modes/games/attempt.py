"""An Attempt: a session with its route, its par, and the ghost of the best run so far."""

import datetime
import itertools
import math
from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from win95maze.engine.maze.grid import Maze
from win95maze.engine.sim.controls import Controls
from win95maze.engine.sim.events import Event
from win95maze.engine.sim.mode import Outcome
from win95maze.engine.sim.scene import Scene, Sprite
from win95maze.engine.sim.sliding import Point, between
from win95maze.modes.games import scores
from win95maze.modes.games.game import Game
from win95maze.modes.games.medals import MEDALS, Medal, medal_for, score_for, times_par
from win95maze.modes.games.session import GameSession

GHOST = "stone-ghost"

_TICKS_A_POINT = 4
_MOST_POINTS = 200_000
_LONGEST_STRIDE = 1.5
"""Two points of a trail that are farther apart than this have a teleport between them."""
_GHOST_FADES = (0.45, 1.1)
"""The distances from the eye between which a ghost fades in, so that it never fills the view."""
_PAR_SPEED, _MOST_PAR_TICKS = 6, 60_000
"""The par game's ticks for each of the player's, and the most that it may need to catch up."""


class Trail:
    """The positions of a player over time."""

    def __init__(self, game: Game) -> None:
        self._first = game.clock.ticks // _TICKS_A_POINT
        self._points: list[Point] = []
        self._mazes: list[Maze] = []
        """The maze at each point, since a game may build another."""
        self.follow(game)

    @property
    def maze(self) -> Maze:
        return self._mazes[-1]

    def follow(self, game: Game) -> None:
        due = self._first + len(self._points) <= game.clock.ticks // _TICKS_A_POINT
        if (due or game.outcome) and len(self._points) < _MOST_POINTS:
            scene = game.scene(1.0)
            self._points.append((scene.pose.x, scene.pose.y))
            self._mazes.append(scene.maze)

    @property
    def cells_seen(self) -> int:
        return len({(int(x), int(y)) for x, y in self._points})

    def lines(self, maze: Maze) -> list[list[Point]]:
        """The route through one maze, broken at each teleport."""
        lines: list[list[Point]] = []
        # A huge maze is slow to compare, so each is compared once.
        for _, group in itertools.groupby(enumerate(self._mazes), lambda each: id(each[1])):
            numbers = [number for number, _ in group]
            if self._mazes[numbers[0]] != maze:
                continue
            for point in self._points[numbers[0] : numbers[-1] + 1]:
                if not lines or math.dist(point, lines[-1][-1]) > _LONGEST_STRIDE:
                    lines.append([point])
                elif point != lines[-1][-1]:
                    lines[-1].append(point)
        return lines

    def place_at(self, ticks: float, maze: Maze) -> Point | None:
        """The position at a time, or None if the trail has ended or is in another maze then."""
        number, fraction = divmod(ticks / _TICKS_A_POINT - self._first, 1)
        if not 0 <= number < len(self._points) - 1 or self._mazes[int(number)] != maze:
            return None
        before, after = self._points[int(number) : int(number) + 2]
        return between(before, after, fraction * (math.dist(before, after) <= _LONGEST_STRIDE))


class Ghost(msgspec.Struct, frozen=True):
    trail: Trail
    rank: tuple[bool, float]
    """Less is better: wins by their score, and then the rest by how much they explored."""


class Verdict(msgspec.Struct, frozen=True):
    """The par, and the medal that a result earns."""

    par: int | None
    medal: Medal | None
    next_medal: tuple[Medal, int] | None
    """The next better medal, and the score that it needs."""


class Attempt:
    """A Mode that plays a session. The autopilot plays the same maze alongside, to set the par."""

    def __init__(self, session: GameSession, ghost: Ghost | None = None) -> None:
        self.session = session
        self.trail = Trail(session.game)
        self.best_trail: Trail | None = None
        """The autopilot's. It is complete once `verdict` has been called."""
        self.ghost = ghost
        self._par_game: Game | None = None
        if session.setup:
            setup = replace(session.setup, settings=session.rules.adapt(session.setup.settings))
            self._par_game = session.rules.begin(setup)
            self.best_trail = Trail(self._par_game)

    @property
    def outcome(self) -> Outcome | None:
        return self.session.outcome

    def tick(self, controls: Controls) -> Sequence[Event]:
        was_over, events = self.outcome, self.session.tick(controls)
        if not was_over:
            self.trail.follow(self.session.game)
            self._advance_par_game(_PAR_SPEED)
        return events

    def scene(self, fraction: float) -> Scene:
        scene, ticks = self.session.scene(fraction), self.session.game.clock.ticks
        place = self.ghost and self.ghost.trail.place_at(ticks - 1 + fraction, scene.maze)
        if not place or self.outcome:
            return scene
        overhead = scene.camera.direction[1] < 0
        height, width = (scene.height + 0.1, 1.15) if overhead else (0.42, 0.65)
        position, (near, far) = (place[0], height, place[1]), _GHOST_FADES
        strength = min(1.0, (math.dist(position, scene.camera.position) - near) / (far - near))
        if strength <= 0:
            return scene
        ghost = Sprite(GHOST, position, width, strength)
        return replace(scene, sprites=(*scene.sprites, ghost))

    def again(self) -> "Attempt":
        """A new attempt at the same maze, with the best ghost. The session must have a setup."""
        assert self.session.setup
        return Attempt(GameSession.begin(self.session.rules, self.session.setup), self.best_ghost())

    def best_ghost(self) -> Ghost | None:
        """The better of this attempt and its ghost. One that never left its cell doesn't count."""
        session, seen = self.session, self.trail.cells_seen
        rank = (True, -float(seen))
        if self.outcome == "won":
            rank = (False, times_par(session.rules.measure, session.game.result().score, 1))
        if session.used_autopilot or seen < 2 or (self.ghost and self.ghost.rank < rank):
            return self.ghost
        return Ghost(self.trail, rank)

    def prepare_to_save(self) -> None:
        """Find the par now if the save will have no code to work it out from."""
        if not self.session.run.code:
            self._advance_par_game(_MOST_PAR_TICKS)

    def verdict(self) -> Verdict:
        """Judge the result. Call it once there is an outcome."""
        self._advance_par_game(_MOST_PAR_TICKS)
        session, result = self.session, self.session.game.result()
        par, measure = result.par or session.run.par, session.rules.measure
        if par is None or self.outcome != "won" or session.used_autopilot:
            return Verdict(par, None, None)
        medal = medal_for(times_par(measure, result.score, par))
        better = [*MEDALS][: [*MEDALS].index(medal)] if medal else [*MEDALS]
        goal = (better[-1], score_for(measure, par, better[-1])) if better else None
        return Verdict(par, medal, goal)

    def record(self) -> int | None:
        """Add a win to the records and return its row, unless the autopilot was used."""
        session, run, today = self.session, self.session.run, datetime.date.today()
        if self.outcome != "won" or session.used_autopilot:
            return None
        score = session.game.result().score
        entry = scores.Entry(score, today, self.verdict().par, run.code, run.name)
        # A run that used the aid is ranked separately, and counts for no ladder or streak.
        rung, day = (None, None) if session.used_aid else (run.rung, run.day)
        return scores.record(session.rules, session.score_key, entry, rung, day)

    def _advance_par_game(self, ticks: int) -> None:
        if not (game := self._par_game) or not self.best_trail:
            return
        for _ in range(ticks):
            game.tick(game.autopilot())
            self.best_trail.follow(game)
            if game.outcome:
                self.session.run.par = game.result().score if game.outcome == "won" else None
                self._par_game = None
                return
