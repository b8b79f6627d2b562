"""The arcade on real GL, given the events that a window would send."""

import contextlib

import pytest

from tests.ui.user_input import click, keys, typing
from win95maze.apps.arcade.arcade import Arcade
from win95maze.apps.arcade.navigation import ShowMenu, ShowStart
from win95maze.apps.arcade.start_options import StartOptions
from win95maze.desktop.display.headless import Headless
from win95maze.modes.games import scores
from win95maze.modes.games.setup import Setup
from win95maze.modes.games.table import GAMES
from win95maze.settings.schema import Settings
from win95maze.ui.gui import Gui


class Player:
    """Works an Arcade by key and click, and stands in for its window."""

    def __init__(self, screen, gui, game, autoplay, settings):
        self.screen, self.gui, self.captured, self.letters = screen, gui, False, {}
        options, first = StartOptions(Setup.of(settings)), ShowMenu()
        if game:
            first = options.chosen(game) if autoplay else ShowStart(game)
        self.arcade = Arcade(self, gui, options, first, autoplay=autoplay)
        self.send([])

    def capture_pointer(self, captured):
        self.captured = captured

    @property
    def page(self):
        return self.arcade.page

    def send(self, events, seconds=0.0):
        self.arcade.update(events, seconds)

    def press(self, *names):
        for name in names:
            self.send(keys(name))

    def choose(self, *names):
        for name in names:
            self.send(click(self.gui, self.gui.places[name]))

    def open_tab(self, tab):
        self.press(*["control+tab"] * ("Free Play", "Ladder", "Daily", "Code").index(tab))

    def fill(self, name, text):
        self.gui.focus = name
        self.send([])
        self.send(keys("control+a") + typing(text))

    def wait(self, seconds):
        for _ in range(round(seconds * 4)):
            self.send([], 0.25)

    def screenshot(self):
        self.arcade.draw(self.screen, self.screen.activate())
        return self.screen.read()

    def win(self):
        """Play as the autopilot would, but by the player's own controls."""
        attempt = self.page.attempt
        while not attempt.outcome:
            attempt.tick(attempt.session.game.autopilot())
        self.wait(2)

    def best_scores(self):
        return scores.read_records().table(self.page.rules, self.page.session.score_key)


@pytest.fixture
def play():
    with contextlib.ExitStack() as undo:

        def play(name=None, window=(480, 360), autoplay=False, **options):
            screen = undo.enter_context(Headless(window))
            gui = Gui(screen.gl)
            undo.callback(gui.release)
            player = Player(screen, gui, GAMES.get(name), autoplay, Settings(seed=1, **options))
            undo.callback(player.arcade.close)
            return player

        yield play
