"""The program for `play`. It shows one page at a time, and goes where that page's answer leads."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import moderngl

from win95maze.apps.arcade import menus
from win95maze.apps.arcade.choices import StartOptions
from win95maze.apps.arcade.game_page import GamePage
from win95maze.apps.arcade.hud import scale_for
from win95maze.apps.arcade.lobby import MenuPage, StartPage
from win95maze.apps.screenshot import save_screenshot
from win95maze.base.errors import MazeError
from win95maze.display.display import Screen
from win95maze.display.input import InputEvent, Key
from win95maze.display.window import Window
from win95maze.games import saves
from win95maze.games.game import Rules
from win95maze.games.session import GameSession
from win95maze.games.setup import Setup
from win95maze.games.table import GAMES
from win95maze.settings.kinds import Location
from win95maze.settings.schema import OPTIONS
from win95maze.ui.dialogs import FileBrowser, message_box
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
    ) -> None:
        self.finished = False
        self.message = ""
        self._window, self._gl, self._autoplay = window, window.screen.gl, autoplay
        self._choices = StartOptions(setup)
        self._browsing: tuple[FileBrowser, Callable[[Path], object]] | None = None
        self._captured = False
        self.page: Page
        if resumed:
            self.page = self._resumed(resumed)
        elif game:
            self.page = self._begun(game) if autoplay else StartPage(self._gl, game, self._choices)
        else:
            self.page = MenuPage(self._gl, setup.settings)
        self.gui = gui

    def update(self, events: Sequence[InputEvent], elapsed: float) -> None:
        screen, page = self._window.screen, self.page
        page.update(events, elapsed)
        if min(screen.size) > 0:
            self.gui.update(events, screen.size, scale_for(screen.size), self._describe)
        if Key("f11", True) in events:
            self._window.toggle_fullscreen()
        if Key("f12", True) in events and screen.visible:
            self._attempt(lambda: print(f"Saved {save_screenshot(screen, self.draw)}", flush=True))

        game = self.page if isinstance(self.page, GamePage) else None
        if game and (self.message or not (screen.visible or game.session.on_autopilot)):
            game.pause()
        if self._captured != bool(game and game.wants_pointer):
            self._captured = not self._captured
            self._window.capture_pointer(self._captured)

    def draw(self, screen: Screen, target: moderngl.Framebuffer) -> None:
        self.page.stage.draw(target, screen.size)
        self.gui.draw(target)

    def close(self) -> None:
        try:
            if isinstance(self.page, GamePage):
                self.page.autosave()
        finally:
            self.page.stage.close()

    def _describe(self) -> None:
        self._attempt(self._describe_page)
        if self.message:
            if message_box(self.gui, menus.TITLE, self.message):
                self.message = ""
        elif self._browsing:
            browser, use = self._browsing
            browser.describe(self.gui)
            if browser.closed:
                self._browsing = None
                if browser.choice:
                    self._attempt(partial(use, browser.choice))

    def _describe_page(self) -> None:
        with self.gui.blocked(bool(self.message or self._browsing)):
            choice = self.page.describe(self.gui)
        page = self.page
        if choice == menus.QUIT:
            self.finished = True
        elif choice == menus.OPEN:
            folder = saves.saves_folder() if os.path.isdir(saves.saves_folder()) else Path()  # noqa: PTH112
            self._browsing = FileBrowser("Open a Saved Game", "file", folder), self._resume
        elif choice in GAMES:
            self._turn_to(StartPage(self._gl, GAMES[choice], self._choices))
        elif choice and not isinstance(page, MenuPage):
            self._obey(page, choice)

    def _obey(self, page: StartPage | GamePage, choice: str) -> None:
        rules = page.rules
        if choice in (menus.START, menus.AGAIN):
            self._turn_to(self._begun(rules))
        elif choice == menus.OPTIONS_SCREEN:
            self._turn_to(StartPage(self._gl, rules, self._choices))
        elif choice in (menus.BACK, menus.MENU):
            self._turn_to(MenuPage(self._gl, self._choices.settings()), focus=rules.name)
        elif isinstance(page, StartPage):
            if choice == menus.RESUME and page.latest_save:
                self._resume(page.latest_save)
            elif isinstance(kind := OPTIONS[choice].kind, Location):
                browser = FileBrowser(OPTIONS[choice].label, kind.what, Path(page.texts[choice]))
                self._browsing = browser, lambda path: page.texts.update({choice: str(path)})

    def _begun(self, rules: Rules) -> GamePage:
        session = GameSession.begin(rules, self._choices.setup(rules), on_autopilot=self._autoplay)
        page = GamePage(self._gl, session)
        self._choices.move_on()
        return page

    def _resumed(self, session: GameSession) -> GamePage:
        session.on_autopilot = self._autoplay
        return GamePage(self._gl, session, resumed=True)

    def _resume(self, path: Path) -> None:
        page = self.page
        rules = page.rules if isinstance(page, StartPage) else None
        self._turn_to(self._resumed(saves.resume(path, self._choices.settings(rules))))

    def _turn_to(self, page: Page, focus: str = "") -> None:
        self.page.stage.close()
        self.page, self.gui.focus = page, focus

    def _attempt(self, action: Callable[[], object]) -> None:
        try:
            action()
        except MazeError as error:
            word, space, rest = str(error).partition(" ")
            is_a_name = not word.replace("'", "").isalpha()
            self.message = (word if is_a_name else word.capitalize()) + space + rest
