"""The pages before a game: the menu and the start screens, each over a maze that plays itself."""

import contextlib
from collections.abc import Sequence
from pathlib import Path

import moderngl
from msgspec.structs import replace

from win95maze.apps.arcade import menus
from win95maze.apps.arcade.choices import StartOptions
from win95maze.apps.stage import Stage, look_of
from win95maze.base.errors import MazeError
from win95maze.display.input import InputEvent
from win95maze.games import saves, scores
from win95maze.games.game import Rules
from win95maze.games.session import GameSession
from win95maze.games.setup import Setup
from win95maze.games.table import GAMES
from win95maze.screensaver.modes import Screensaver
from win95maze.settings.schema import Settings
from win95maze.ui.gui import Gui


class MenuPage:
    def __init__(self, gl: moderngl.Context, settings: Settings) -> None:
        settings = _for_a_backdrop(settings)
        self.stage = Stage(gl, look_of("classic", settings), Screensaver(settings))

    def update(self, events: Sequence[InputEvent], elapsed: float) -> None:
        self.stage.playback.advance(elapsed)

    def describe(self, gui: Gui) -> str:
        return menus.main_menu(gui, list(GAMES.values()))


class StartPage:
    def __init__(self, gl: moderngl.Context, rules: Rules, choices: StartOptions) -> None:
        self.rules = rules
        self.texts = choices.texts[rules.name]
        self.latest_save = saves.latest_save(rules.name)
        self._gl, self._choices = gl, choices
        self._followed: dict[str, str] = {}
        self.best = ""
        self._shown = self._backdrop_settings()
        self.stage = self._backdrop()

    def update(self, events: Sequence[InputEvent], elapsed: float) -> None:
        ended = self.stage.playback.mode.outcome
        if self.texts != self._followed or ended:
            self._followed, self.best = dict(self.texts), self._best_score()
            if (wanted := self._backdrop_settings()) != self._shown or ended:
                self._shown, old = wanted, self.stage
                self.stage = self._backdrop()
                old.close()
        self.stage.playback.advance(elapsed)

    def describe(self, gui: Gui) -> str:
        return menus.start_screen(gui, self.rules, self.texts, self.best, bool(self.latest_save))

    def _backdrop_settings(self) -> Settings:
        settings = self._choices.settings()
        with contextlib.suppress(MazeError):  # Start will say what is wrong.
            settings = self._choices.settings(self.rules)
        # A user's files are for the game itself: they may be half typed, or slow to load.
        avatar = Settings().avatar if isinstance(settings.avatar, Path) else settings.avatar
        return replace(_for_a_backdrop(settings), avatar=avatar, tiles=None)

    def _backdrop(self) -> Stage:
        session = GameSession.begin(self.rules, Setup.of(self._shown), on_autopilot=True)
        return Stage(self._gl, look_of(self.rules.name, session.settings), session)

    def _best_score(self) -> str:
        with contextlib.suppress(MazeError):
            level = self.rules.level(self._choices.setup(self.rules))
            for entry in scores.best_scores(self.rules, level):
                return f"Best: {scores.score_text(self.rules.measure, entry.score)}"
        return ""


def _for_a_backdrop(settings: Settings) -> Settings:
    """Quick to make, and never the maze that the player is about to get."""
    plain = {"maze": None, "seed": None, "rats": None, "solids": None}
    return replace(settings, size=Settings().size, level="generated", **plain)
