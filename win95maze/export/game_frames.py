"""Frames of a game on its autopilot, HUD and all, with no display."""

from collections.abc import Generator, Iterable
from contextlib import ExitStack, closing

from PIL import Image

from win95maze.apps.arcade.hud import banner, hud, scale_for, view_of
from win95maze.apps.stage import Stage, look_of
from win95maze.display.headless import Headless
from win95maze.games.session import GameSession
from win95maze.settings.schema import DEFAULT_RESOLUTION
from win95maze.ui.gui import Gui


def frames_of_game(session: GameSession, times: Iterable[float]) -> Generator[Image.Image]:
    """One frame for each time, in seconds from the start. Times must not go back."""
    game = session.game
    look = look_of(session.rules.name, session.settings, patient=True)
    with Headless(session.settings.resolution or DEFAULT_RESOLUTION) as screen, ExitStack() as undo:
        stage = undo.enter_context(closing(Stage(screen.gl, look, session)))
        gui = Gui(screen.gl)
        undo.callback(gui.release)

        def describe() -> None:
            hud(gui, game, stage.playback.scene().pose)
            stage.view = view_of(gui, game)
            if game.outcome:
                banner(gui, game)

        for time in times:
            stage.playback.seek(time)
            gui.update((), screen.size, scale_for(screen.size), describe)
            stage.draw(screen.activate(), screen.size)
            gui.draw(screen.activate())
            yield screen.read()
