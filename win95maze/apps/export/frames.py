"""Drawing the frames of an export, with no display."""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager

from PIL import Image

from win95maze.apps.night import Night
from win95maze.apps.stage import Stage
from win95maze.desktop.display.headless import Headless
from win95maze.engine.sim.mode import Mode, Playback
from win95maze.engine.theme.look import Look
from win95maze.media.look import load_look
from win95maze.modes.games.session import GameSession
from win95maze.settings.schema import DEFAULT_RESOLUTION, Settings

Begin = Callable[[Look], Mode]
"""Makes a mode afresh, given the look that it will be drawn in."""


def frames_of(begin: Begin, settings: Settings, times: Iterable[float]) -> Generator[Image.Image]:
    """One frame for each time, in seconds from the start. Times must not go back."""
    with (
        closing(load_look(settings, export=True)) as look,
        _staged(begin(look), look, settings) as (screen, stage),
    ):
        if night := Night.of(settings):
            stage.dimming = night.dimming(look.hour())
        for time in times:
            stage.playback.seek(time)
            stage.draw(screen.activate(), screen.size)
            yield screen.read()


def frames_of_game(session: GameSession, times: Iterable[float]) -> Generator[Image.Image]:
    """The same for a game, with its HUD over it."""
    from win95maze.apps.arcade.hud import banner, hud, scale_for
    from win95maze.ui.gui import Gui

    look = session.rules.load_look(session.settings, export=True)
    with _staged(session, look, session.settings) as (screen, stage), ExitStack() as undo:
        gui = Gui(screen.gl)
        undo.callback(gui.release)

        def describe() -> None:
            hud(gui, session.game, stage)
            if session.outcome:
                banner(gui, session.game)

        for time in times:
            stage.playback.seek(time)
            gui.update((), screen.size, scale_for(screen.size), describe)
            stage.draw(screen.activate(), screen.size)
            gui.draw(screen.activate())
            yield screen.read()


@contextmanager
def _staged(mode: Mode, look: Look, settings: Settings) -> Iterator[tuple[Headless, Stage]]:
    with (
        Headless(settings.resolution or DEFAULT_RESOLUTION) as screen,
        closing(Stage(screen.gl, look, Playback(mode))) as stage,
    ):
        yield screen, stage
