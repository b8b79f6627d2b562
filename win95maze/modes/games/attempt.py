"""An Attempt: a session with its route, its par, and the ghost of the best run so far."""

import datetime
import math
from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from win95maze.engine.sim.controls import Controls
from win95maze.engine.sim.events import Event
from win95maze.engine.sim.mode import Outcome
from win95maze.engine.sim.scene import Scene, Sprite
from win95maze.modes.games import scores
from win95maze.modes.games.game import Game
from win95maze.modes.games.medals import MEDALS, Medal, score_for, times_par
from win95maze.modes.games.session import GameSession
from win95maze.modes.games.trail import Trail

GHOST = "stone-ghost"

_GHOST_FADES = (0.45, 1.1)
"""The distances from the eye between which a ghost fades in, so that it never fills the view."""
_PAR_SPEED, _MOST_PAR_TICKS = 6, 60_000
"""The par game's ticks for each of the player's, and the most that it may need to catch up."""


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
    """A Mode that plays a session. A second game in the same maze runs alongside, to set par."""

    def __init__(self, session: GameSession, ghost: Ghost | None = None) -> None:
        self.session = session
        self.trail = session.trail
        self.best_trail: Trail | None = None
        """The par game's. It is complete once `verdict` has been called."""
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
        session = GameSession.begin(self.session.rules, self.session.setup)
        if self.session.used_aid:  # What was seen is not forgotten.
            session.mark_aided()
        return Attempt(session, self.best_ghost())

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
        limits = result.medals or {medal: score_for(measure, par, medal) for medal in MEDALS}
        missed = None
        for medal, limit in limits.items():
            if times_par(measure, result.score, limit) <= 1:
                return Verdict(par, medal, missed)
            missed = medal, limit
        return Verdict(par, None, missed)

    def record(self) -> int | None:
        """Add a win to the records and return its row, unless the autopilot was used."""
        session, run, today = self.session, self.session.run, datetime.date.today()
        if self.outcome != "won" or session.used_autopilot:
            return None
        score, verdict = session.game.result().score, self.verdict()
        entry = scores.Entry(score, today, verdict.par, run.code, run.name, verdict.medal)
        # A run that used the aid is ranked separately, and counts for no ladder or streak.
        rung, day = (None, None) if session.used_aid else (run.rung, run.day)
        return scores.record(session.rules, session.score_key, entry, rung, day)

    def _advance_par_game(self, ticks: int) -> None:
        if not (game := self._par_game) or not self.best_trail:
            return
        for _ in range(ticks):
            game.tick(self.session.rules.par_keys(game))
            self.best_trail.follow(game)
            if game.outcome:
                self.session.run.par = game.result().score if game.outcome == "won" else None
                self._par_game = None
                return
