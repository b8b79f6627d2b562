"""`win95maze play`: the games."""

import argparse
import contextlib
from pathlib import Path

from msgspec.structs import replace

from win95maze.base.errors import BadInputError
from win95maze.base.log import warn
from win95maze.modes.games import saves
from win95maze.modes.games.choosing import rules_named, setup_for
from win95maze.modes.games.codes import from_code
from win95maze.modes.games.session import GameSession
from win95maze.modes.games.table import GAMES
from win95maze.settings.load import add_settings, flags_given, load_settings_without_saved_photos
from win95maze.settings.schema import DEFAULT_RESOLUTION, OPTIONS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "mode",
        nargs="?",
        choices=GAMES,
        metavar="MODE",
        help=f"the game to play: {', '.join(GAMES)} (default: a menu)",
    )
    parser.add_argument("--autoplay", action="store_true", help="let the autopilot play")
    which = parser.add_mutually_exclusive_group()
    which.add_argument(
        "--daily", action="store_true", help="play today's maze, which is the same for everyone"
    )
    which.add_argument("--code", metavar="CODE", help="play the maze of a friend's code")
    which.add_argument(
        "--resume",
        type=Path,
        metavar="FILE",
        help="continue a saved game: ours, or the Java raycast game's",
    )
    own = (name for name, option in OPTIONS.items() if option.group == "Games")
    add_settings(
        parser,
        *own,
        "size",
        "theme",
        "sound",
        "volume",
        maze="play in this maze file, or - for standard input",
        pictures="hang this folder's photos in the classic game (default: none, not config.toml's)",
        seed="a number that repeats the same mazes (default: random)",
    )


def run(arguments: argparse.Namespace) -> None:
    # Check everything first, so that an error is printed before any window opens.
    settings = load_settings_without_saved_photos(arguments)
    flags = flags_given(arguments)
    if arguments.daily or arguments.code is not None:  # These ignore --maze and --size.
        settings, flags = replace(settings, maze=None), []
    game = rules_named(arguments.mode, settings, flags) if arguments.mode else None
    setup, resumed = setup_for(settings, flags), None
    warn(*setup.warnings)
    if arguments.code is not None:
        coded = from_code(arguments.code, settings)[0]
        if game and game is not coded:
            raise BadInputError(
                f"that code is for {coded.name}, not {game.name}; leave the game's name out"
            )
        game = coded
    if arguments.resume:
        resumed = saves.resume(arguments.resume, settings)
        if game and game is not resumed.rules:
            raise BadInputError(
                f"{arguments.resume} is a game of {resumed.rules.name}, not {game.name}; "
                "leave the game's name out"
            )
    elif game and setup.file:
        GameSession.begin(game, setup)  # This refuses a maze that the game can't use.
    if game:
        game.load_look(settings).close()

    from win95maze.apps import loop
    from win95maze.apps.arcade.arcade import Arcade
    from win95maze.apps.arcade.navigation import PageRequest, Resume, ShowMenu, ShowStart
    from win95maze.apps.arcade.start_options import StartOptions
    from win95maze.apps.arcade.window_parts import TITLE
    from win95maze.desktop.display.window import SystemClipboard, Window
    from win95maze.ui.gui import Gui

    options = StartOptions(setup, daily=arguments.daily, code=arguments.code or "")
    first: PageRequest = ShowMenu()
    if resumed:
        first = Resume(resumed)
    elif game:
        first = options.chosen(game) if arguments.autoplay else ShowStart(game)
    with Window(TITLE, settings.resolution or DEFAULT_RESOLUTION) as window:
        gui = Gui(window.screen.gl, SystemClipboard())
        arcade = Arcade(window, gui, options, first, autoplay=arguments.autoplay)
        with contextlib.closing(arcade):
            loop.run(window, arcade, settings.fps)
