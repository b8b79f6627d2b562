"""The pages before a game: the menu and the start screens, each over a maze that plays itself."""

import contextlib
import datetime
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import moderngl
from msgspec.structs import replace

from win95maze.apps.arcade import menus
from win95maze.apps.arcade.keys import key_labels
from win95maze.apps.arcade.menus import Buttons, Command
from win95maze.apps.arcade.records import RecordsWindow, readable_records, win_text
from win95maze.apps.arcade.saves_window import SavesWindow
from win95maze.apps.arcade.start_options import DAILY, StartOptions
from win95maze.apps.arcade.start_screen import StartScreen
from win95maze.apps.stage import Stage
from win95maze.base.errors import MazeError
from win95maze.desktop.display.input import InputEvent
from win95maze.engine.sim.mode import Playback
from win95maze.media.look import load_look
from win95maze.modes.games import saves
from win95maze.modes.games.game import Rules
from win95maze.modes.games.session import GameSession
from win95maze.modes.games.setup import Setup
from win95maze.modes.games.table import GAMES
from win95maze.modes.screensaver.modes import Screensaver
from win95maze.settings.kinds import Location
from win95maze.settings.schema import OPTIONS, Settings
from win95maze.ui.dialogs import FileBrowser
from win95maze.ui.gui import Gui

if TYPE_CHECKING:
    from win95maze.apps.arcade.arcade import Arcade


class MenuPage:
    def __init__(self, gl: moderngl.Context, options: StartOptions) -> None:
        self.window: RecordsWindow | SavesWindow | None = None
        """What is open in the menu's place."""
        self._daily, self._records = options.tab == DAILY, readable_records()[0]
        settings = _for_a_backdrop(options.settings())
        self.stage = Stage(gl, load_look(settings), Playback(Screensaver(settings)))

    def update(self, events: Sequence[InputEvent], elapsed: float) -> None:
        self.stage.playback.advance(elapsed)

    def describe(self, gui: Gui, arcade: "Arcade") -> Command | None:
        def show(kind: type[RecordsWindow | SavesWindow]) -> None:
            self.window, gui.focus, gui.scrolls = kind(), "", {}

        def back() -> None:
            gui.focus = "Records" if isinstance(self.window, RecordsWindow) else "Saves"
            self.window = None

        if self.window:
            return self.window.describe(gui, arcade, back)
        buttons: Buttons = {
            "Saves": partial(show, SavesWindow),
            "Records": partial(show, RecordsWindow),
            "Quit": arcade.quit,
        }
        title = f"{menus.TITLE} - Today's Mazes" if self._daily else menus.TITLE
        games = [(rules, self._remark(rules)) for rules in GAMES.values()]
        return menus.main_menu(gui, title, games, arcade.show_start, buttons)

    def _remark(self, rules: Rules) -> str:
        if self._daily:
            win = self._records.dailies.get(rules.name, {}).get(datetime.date.today())
            return f"Today: {win.medal(rules.measure) or 'won'}" if win else "Not yet won today"
        levels = len(self._records.ladders.get(rules.name, {}))
        return f"Ladder: {levels} of {len(rules.ladder)}" if levels else ""


class StartPage:
    def __init__(self, gl: moderngl.Context, rules: Rules, options: StartOptions) -> None:
        self.rules = rules
        self.texts = options.texts[rules.name]
        self.latest_save = saves.latest_save(rules.name)
        self._gl, self._options = gl, options
        self._followed: dict[str, str] = {}
        self.screen = StartScreen(rules, options)
        self._shown = self._backdrop_settings()
        self.stage = self._backdrop()

    def update(self, events: Sequence[InputEvent], elapsed: float) -> None:
        ended = self.stage.playback.mode.outcome
        if self.texts != self._followed or ended:
            self._followed, self.screen.best = dict(self.texts), self._best_score()
            if (wanted := self._backdrop_settings()) != self._shown or ended:
                self._shown, old = wanted, self.stage
                self.stage = self._backdrop()
                old.close()
        self.stage.playback.advance(elapsed)

    def describe(self, gui: Gui, arcade: "Arcade") -> Command | None:
        def browse(name: str) -> None:
            option = OPTIONS[name]
            assert isinstance(option.kind, Location)
            browser = FileBrowser(option.label, option.kind.what, Path(self.texts[name]))
            arcade.browse(browser, lambda path: self.texts.update({name: str(path)}))

        buttons: Buttons = {
            "Start": partial(arcade.start, self.rules, self.screen.rung),
            "Resume": partial(arcade.resume, self.latest_save, self.rules)
            if self.latest_save
            else None,
            "Back": partial(arcade.show_menu, self.rules.name),
        }
        return self.screen.describe(gui, key_labels(self.rules, arcade.letters), buttons, browse)

    def _backdrop_settings(self) -> Settings:
        settings = self._options.settings()
        with contextlib.suppress(MazeError):  # Start will say what is wrong.
            settings = self._options.settings(self.rules)
        # A user's files are for the game itself: they may be half typed, or slow to load.
        files = [name for name in self.rules.options if isinstance(getattr(settings, name), Path)]
        defaults = {name: getattr(Settings(), name) for name in files}
        return replace(_for_a_backdrop(settings), **defaults, **self.rules.implied_by_size)

    def _backdrop(self) -> Stage:
        session = GameSession.begin(self.rules, Setup.of(self._shown), on_autopilot=True)
        return Stage(self._gl, self.rules.load_look(session.settings), Playback(session))

    def _best_score(self) -> str:
        with contextlib.suppress(MazeError):
            key = self.rules.score_key(self._options.setup(self.rules))
            for entry in self.screen.records.table(self.rules, key):
                return f"Best: {win_text(self.rules, entry)}"
        return ""


def _for_a_backdrop(settings: Settings) -> Settings:
    """Settings for a maze that is quick to make, and never the one that the player will get."""
    plain = {"maze": None, "seed": None, "rats": None, "solids": None}
    return replace(settings, size=Settings().size, **plain)
