"""The app for `play`. It shows one page at a time, and runs the commands of that page's buttons."""

import contextlib
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import moderngl

from win95maze.apps.arcade import menus
from win95maze.apps.arcade.game_page import GamePage
from win95maze.apps.arcade.hud import scale_for
from win95maze.apps.arcade.keys import Letters
from win95maze.apps.arcade.lobby import MenuPage, StartPage
from win95maze.apps.arcade.start_options import CODE, DAILY, FREE, StartOptions
from win95maze.apps.screenshot import save_screenshot
from win95maze.apps.sound_notice import sound_notice
from win95maze.apps.sound_switch import SoundSwitch
from win95maze.base.errors import MazeError
from win95maze.base.log import mention
from win95maze.base.sudden_exit import before_sudden_exit
from win95maze.desktop.display.display import Screen
from win95maze.desktop.display.input import Focus, InputEvent, Key
from win95maze.desktop.display.window import Window
from win95maze.modes.games import saves
from win95maze.modes.games.attempt import Attempt, Ghost
from win95maze.modes.games.codes import from_code
from win95maze.modes.games.game import Rules
from win95maze.modes.games.session import GameSession
from win95maze.modes.games.setup import Setup
from win95maze.ui.dialogs import FileBrowser, Modal
from win95maze.ui.gui import Gui

Page = MenuPage | StartPage | GamePage


class Arcade:
    def __init__(
        self,
        window: Window,
        gui: Gui,
        setup: Setup,
        *,
        game: Rules | None = None,
        resumed: GameSession | None = None,
        autoplay: bool = False,
        daily: bool = False,
        code: str = "",
    ) -> None:
        self.finished = False
        self.gui, self.modal = gui, Modal(gui, menus.TITLE)
        self._window, self._gl, self._autoplay = window, window.screen.gl, autoplay
        self._options = StartOptions(setup)
        self._options.tab = CODE if code else DAILY if daily else FREE
        self._options.code = code
        self._ghosts: dict[str, Ghost] = {}
        """The best go at each maze that has been played, by its code."""
        self._captured = False
        self._sound = SoundSwitch(setup.settings, usually=True)
        self.page: Page
        if resumed:
            self.page = self._resumed(resumed)
        elif game and autoplay:
            self.page = self._begun(*self._options.chosen(game))
        elif game:
            self.page = StartPage(self._gl, game, self._options)
        else:
            self.page = MenuPage(self._gl, self._options)
        self._undo = contextlib.ExitStack()
        self._undo.enter_context(before_sudden_exit(self._autosave))  # As when the X server ends.

    @property
    def letters(self) -> Letters:
        return self._window.letters

    def update(self, events: Sequence[InputEvent], elapsed: float) -> None:
        screen, page = self._window.screen, self.page
        page.update(events, elapsed)
        if min(screen.size) > 0:
            self.gui.update(events, screen.size, scale_for(screen.size), self._describe)
        if Key("f11", True) in events:
            self._window.toggle_fullscreen()
        if Key("f12", True) in events and screen.visible:
            self._attempt(lambda: mention(f"Saved {save_screenshot(screen, self.draw)}"))

        game = self.page if isinstance(self.page, GamePage) else None
        focus = [event.gained for event in events if isinstance(event, Focus)]
        away = focus[-1:] == [False] or not screen.visible
        if game and (self.modal.message or (away and not game.session.on_autopilot)):
            game.pause()
        self._sound.update(events, elapsed, game.stage if game and not game.paused else None)
        if self._captured != bool(game and game.wants_pointer):
            self._captured = not self._captured
            self._window.capture_pointer(self._captured)

    def draw(self, screen: Screen, target: moderngl.Framebuffer) -> None:
        self.page.stage.draw(target, screen.size)
        self.gui.draw(target)

    def close(self) -> None:
        try:
            self._autosave()
        finally:
            self._undo.close()
            self._sound.close()
            self.page.stage.close()

    def show_menu(self, focus: str = "") -> None:
        self._turn_to(MenuPage(self._gl, self._options), focus)

    def show_start(self, rules: Rules) -> None:
        self._turn_to(StartPage(self._gl, rules, self._options))

    def start(self, rules: Rules, rung: int) -> None:
        """Begin the maze that a start screen is showing."""
        self.begin(*self._options.chosen(rules, rung))

    def begin(self, rules: Rules, setup: Setup | None = None) -> None:
        """Begin this maze, or else the next that the game's options make."""
        self._turn_to(self._begun(rules, setup or self._options.setup(rules)))

    def play_code(self, code: str) -> None:
        self.begin(*from_code(code, self._options.settings()))

    def retry(self, attempt: Attempt) -> None:
        again = attempt.again()
        again.session.on_autopilot = self._autoplay
        self._turn_to(GamePage(self._gl, again))

    def resume(self, path: Path, rules: Rules | None = None) -> None:
        """Open a save, with the options on the start screen of `rules` if it is given."""
        self._turn_to(self._resumed(saves.resume(path, self._options.settings(rules))))

    def browse(self, browser: FileBrowser, use: Callable[[Path], object]) -> None:
        self.modal.browse(browser, lambda path: self._attempt(partial(use, path)))

    def quit(self) -> None:
        self.finished = True

    def _autosave(self) -> None:
        if isinstance(self.page, GamePage):
            try:
                self.page.autosave()
            except SystemExit:  # A logout's signal has cut in. Any further one is put off.
                self.page.autosave()
                raise

    def _describe(self) -> None:
        with self.gui.blocked(self.modal.is_open):
            command = self.page.describe(self.gui, self)
        if command:
            self._attempt(command)
        self.modal.describe()
        sound_notice(self.gui, self._sound.notice)

    def _begun(self, rules: Rules, setup: Setup) -> GamePage:
        session = GameSession.begin(rules, setup, on_autopilot=self._autoplay)
        page = GamePage(self._gl, Attempt(session, self._ghosts.get(session.run.code or "")))
        if not (setup.rung or setup.day):
            self._options.move_on()
        return page

    def _resumed(self, session: GameSession) -> GamePage:
        session.on_autopilot = self._autoplay
        ghost = self._ghosts.get(session.run.code or "")
        return GamePage(self._gl, Attempt(session, ghost), resumed=True)

    def _turn_to(self, page: Page, focus: str = "") -> None:
        if isinstance(self.page, GamePage):
            self.page.abandon()
            code, ghost = self.page.session.run.code, self.page.attempt.best_ghost()
            if code and ghost:
                self._ghosts[code] = ghost
        self.page.stage.close()
        self.page, self.gui.focus = page, focus

    def _attempt(self, action: Callable[[], object]) -> None:
        try:
            action()
        except MazeError as error:
            word, space, rest = str(error).partition(" ")
            is_a_name = word.startswith("'") or not word.replace("'", "").isalpha()
            message = (word if is_a_name else word.capitalize()) + space + rest
            self.modal.tell(message, focus_after=self.gui.focus)
