"""`win95maze play`: the five games."""

import argparse
import contextlib
import itertools
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from win95maze.base.errors import BadInputError
from win95maze.games.game import Rules
from win95maze.games.session import GameSession
from win95maze.games.setup import Setup
from win95maze.games.table import GAMES
from win95maze.settings.load import add_settings, load_settings
from win95maze.settings.schema import DEFAULT_RESOLUTION, Settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "mode",
        nargs="?",
        choices=GAMES,
        metavar="MODE",
        help=f"{', '.join(GAMES)} (default: a menu)",
    )
    parser.add_argument("--autoplay", action="store_true", help="let the autopilot play")
    parser.add_argument(
        "--resume", type=Path, metavar="FILE", help="a saved game, ours or the Java raycast game's"
    )
    add_settings(parser, ("Games", "Maze", "Walk", "Look", "Display"))


def run(arguments: argparse.Namespace) -> None:
    from win95maze.apps.stage import look_of
    from win95maze.games import saves

    # Whatever is wrong on the command line is said there, before any window opens.
    settings = load_settings(arguments)
    game = _rules_of(arguments, settings) if arguments.mode else None
    setup, resumed = _setup_of(arguments, settings), None
    if arguments.resume:
        resumed = saves.resume(arguments.resume, settings)
        if game and game is not resumed.rules:
            raise BadInputError(
                f"{arguments.resume} is a game of {resumed.rules.name}, not {game.name}; "
                "leave the game's name out"
            )
    elif game and setup.file:
        GameSession.begin(game, setup)
    if game:
        look_of(game.name, settings).close()

    from win95maze.apps import loop
    from win95maze.apps.arcade.arcade import Arcade
    from win95maze.apps.arcade.menus import TITLE
    from win95maze.display.window import SystemClipboard, Window
    from win95maze.ui.gui import Gui

    size = settings.resolution or DEFAULT_RESOLUTION
    with Window(TITLE, size, vsync=settings.fps != 0) as window:
        gui = Gui(window.screen.gl, SystemClipboard())
        arcade = Arcade(window, gui, setup, game=game, resumed=resumed, autoplay=arguments.autoplay)
        with contextlib.closing(arcade):
            loop.run(window, arcade, settings.fps)


def on_autopilot(arguments: argparse.Namespace, settings: Settings) -> Iterator[GameSession]:
    """One game after another, for `--mode`."""
    rules, setup = _rules_of(arguments, settings), _setup_of(arguments, settings)
    for number in itertools.count():
        yield GameSession.begin(rules, replace(setup, number=number), on_autopilot=True)


def _rules_of(arguments: argparse.Namespace, settings: Settings) -> Rules:
    """The game that the command line names. Flags must suit it; the settings file need not."""
    if arguments.mode not in GAMES:
        raise BadInputError(f"--mode must be one of {', '.join(GAMES)}, not {arguments.mode!r:.60}")
    rules = GAMES[arguments.mode]
    if arguments.size is not None:
        rules.check_size(settings.size)
    if arguments.maze is not None and not rules.plays_files:
        raise BadInputError(f"{rules.name} builds its own mazes: leave out --maze")
    return rules


def _setup_of(arguments: argparse.Namespace, settings: Settings) -> Setup:
    if arguments.size is not None and arguments.level is None:
        settings = replace(settings, level="generated")  # The bundled one has its own size.
    return Setup.of(settings)
