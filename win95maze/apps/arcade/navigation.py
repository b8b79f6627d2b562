"""What a page can ask for. The Arcade carries it out, so no page knows the Arcade or another."""

from collections.abc import Callable
from pathlib import Path

import msgspec

from win95maze.modes.games.attempt import Attempt
from win95maze.modes.games.game import Rules
from win95maze.modes.games.session import GameSession
from win95maze.modes.games.setup import Setup
from win95maze.ui.dialogs import FileBrowser


class ShowMenu(msgspec.Struct):
    focus: str = ""


class ShowStart(msgspec.Struct):
    rules: Rules


class Play(msgspec.Struct):
    rules: Rules
    setup: Setup | None
    """None asks for the next maze that the game's options make."""


class Retry(msgspec.Struct):
    attempt: Attempt


class Resume(msgspec.Struct):
    session: GameSession


class Browse(msgspec.Struct):
    browser: FileBrowser
    on_choice: Callable[[Path], "Request | None"]


class Quit:
    pass


PageRequest = ShowMenu | ShowStart | Play | Retry | Resume
Request = PageRequest | Browse | Quit
