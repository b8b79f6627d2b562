"""GameSession: one game from its start to its end, and who is playing it."""

from pathlib import Path
from typing import Any, Self

from msgspec.structs import replace

from win95maze.games.game import Game, Rules
from win95maze.games.setup import Setup
from win95maze.games.state import check_maze
from win95maze.settings.schema import Settings
from win95maze.sim.controls import ARROWS, NO_INPUT, Action, Controls
from win95maze.sim.mode import Outcome
from win95maze.sim.scene import Scene


class GameSession:
    """A Mode that passes on to its game either the player's Controls or the autopilot's."""

    def __init__(self, rules: Rules, game: Game, settings: Settings, score_key: str) -> None:
        self.rules, self.game, self.settings, self.score_key = rules, game, settings, score_key
        self.on_autopilot = False
        self.assisted = False
        """The autopilot has had a hand in it, so it earns no best score."""
        self.file: Path | None = None
        """Where it is saved."""

    @classmethod
    def begin(cls, rules: Rules, setup: Setup, *, on_autopilot: bool = False) -> Self:
        setup = replace(setup, settings=rules.adapt(setup.settings))
        session = cls(rules, rules.begin(setup), setup.settings, rules.score_key(setup))
        session.on_autopilot = on_autopilot
        return session

    @classmethod
    def resume(cls, rules: Rules, state: Any, settings: Settings, score_key: str) -> Self:
        """Carry on from a game's saved state. Raises ValueError if that makes no sense."""
        check_maze(state.maze)
        settings = rules.adapt(settings)
        return cls(rules, rules.resume(state, settings), settings, score_key)

    @property
    def outcome(self) -> Outcome | None:
        return self.game.outcome

    def tick(self, controls: Controls) -> None:
        if self.outcome:
            self.game.tick(NO_INPUT)
            return
        self.on_autopilot ^= bool(controls.tapped.count(Action.SWAP_PILOT) % 2)
        if self.on_autopilot:
            self.assisted = True
            controls = self._with_own_camera(self.game.autopilot(), controls)
        self.game.tick(controls)

    def scene(self, fraction: float) -> Scene:
        return self.game.scene(fraction)

    def _with_own_camera(self, autopilot: Controls, player: Controls) -> Controls:
        if self.rules.movement != "third person":
            return autopilot
        return replace(player, held=autopilot.held | player.held.difference(ARROWS), tapped=())
