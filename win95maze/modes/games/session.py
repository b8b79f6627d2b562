"""GameSession: one game from its start to its end, and who is playing it."""

import datetime
import secrets
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Self

import msgspec
from msgspec.structs import replace

from win95maze.base.errors import BadInputError
from win95maze.base.files import read_bytes
from win95maze.engine.sim.controls import ARROWS, NO_INPUT, Action, Controls
from win95maze.engine.sim.events import Event
from win95maze.engine.sim.mode import Outcome
from win95maze.engine.sim.scene import Scene
from win95maze.modes.games.codes import code_of
from win95maze.modes.games.game import Game, Rules
from win95maze.modes.games.setup import Setup
from win95maze.modes.games.state import Count, check_maze
from win95maze.modes.games.trail import Trail
from win95maze.settings.schema import Settings

ShortText = Annotated[str, msgspec.Meta(max_length=100)]


class Run(msgspec.Struct, omit_defaults=True):
    """Which maze a session plays and how it is ranked. This is stored in its saves."""

    name: ShortText
    """A unique id."""
    aided_key: ShortText = ""
    """The score key that applies once the game's aid, such as the map, has been used."""
    code: ShortText | None = None
    rung: Annotated[int, msgspec.Meta(ge=1, le=1000)] | None = None
    """Its level on the ladder, from 1."""
    day: datetime.date | None = None
    par: Count | None = None
    """The par game's score, once that is known."""


class KnownFile(msgspec.Struct, frozen=True):
    """A file's size and checksum when we last read or wrote it."""

    path: Path
    size: int
    checksum: int

    @classmethod
    def of(cls, path: Path, data: bytes) -> Self:
        return cls(path, len(data), zlib.crc32(data))

    def is_unchanged(self) -> bool:
        try:
            return self == self.of(self.path, read_bytes(self.path, self.size))
        except BadInputError:
            return False


class GameSession:
    """A Mode that gives its game the player's Controls, or else the autopilot's."""

    def __init__(
        self, rules: Rules, game: Game, settings: Settings, score_key: str, run: Run
    ) -> None:
        self.rules, self.game, self.settings, self.score_key = rules, game, settings, score_key
        self.run, self.trail = run, Trail(game)
        self.setup: Setup | None = None
        """How it began. It is None for a resumed game whose save has no code."""
        self.on_autopilot = False
        self.used_autopilot = False
        """If so, a win earns no score."""
        self.file: Path | None = None
        """The file that Save writes, once there is one."""
        self.autosave: KnownFile | None = None
        """The autosave that it was resumed from, or last written to."""

    @classmethod
    def begin(cls, rules: Rules, setup: Setup, *, on_autopilot: bool = False) -> Self:
        setup = replace(setup, settings=rules.adapt(setup.settings))
        run = Run(secrets.token_hex(6), "", code_of(rules, setup), setup.rung, setup.day)
        if rules.aid:
            aided = replace(setup.settings, **{rules.aid: True})
            run.aided_key = rules.score_key(replace(setup, settings=aided))
        session = cls(rules, rules.begin(setup), setup.settings, rules.score_key(setup), run)
        session.setup, session.on_autopilot = setup, on_autopilot
        return session

    @classmethod
    def resume(cls, rules: Rules, state: Any, settings: Settings, score_key: str, run: Run) -> Self:
        """Continue from a game's saved state. Raises ValueError if that is invalid."""
        check_maze(state.maze)
        settings = rules.adapt(settings)
        return cls(rules, rules.resume(state, settings), settings, score_key, run)

    @property
    def outcome(self) -> Outcome | None:
        return self.game.outcome

    @property
    def used_aid(self) -> bool:
        return self.score_key == self.run.aided_key

    def mark_aided(self) -> None:
        """Rank this run with those that used the game's aid, if it has one."""
        self.score_key = self.run.aided_key or self.score_key

    def tick(self, controls: Controls) -> Sequence[Event]:
        if self.outcome:
            return self.game.tick(NO_INPUT)
        if Action.AID in controls.tapped:
            self.mark_aided()
        if self.on_autopilot:
            self.used_autopilot = True
            controls = self._with_players_camera(self.game.autopilot(), controls)
        events = self.game.tick(controls)
        self.trail.follow(self.game)
        return events

    def scene(self, fraction: float) -> Scene:
        return self.game.scene(fraction)

    def _with_players_camera(self, autopilot: Controls, player: Controls) -> Controls:
        """The autopilot moves, but the player can still use the aid and orbit the camera."""
        aid = tuple(tap for tap in player.tapped if tap is Action.AID)
        if self.rules.movement != "third person":
            return replace(autopilot, tapped=autopilot.tapped + aid)
        return replace(player, held=autopilot.held | player.held.difference(ARROWS), tapped=aid)
