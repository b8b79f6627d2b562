"""A game's keys, as they are labelled on the player's own keyboard."""

import re
from collections.abc import Mapping

from win95maze.apps.player_input import GAME_BINDINGS
from win95maze.modes.games.game import Rules
from win95maze.settings.schema import OPTIONS
from win95maze.ui import canvas as paint
from win95maze.ui.gui import Gui
from win95maze.ui.rect import Rect
from win95maze.ui.typeface import LINE_HEIGHT

Letters = Mapping[str, str]
"""The letter at each position where the layout differs from the US one: see `Key.letter`."""


def restart_keys(letters: Letters) -> tuple[str, ...]:
    """R and F2. On a layout such as Colemak, R is one of the keys that move."""
    moves = any(letters.get(position) == "r" for position in GAME_BINDINGS)
    return ("f2",) if moves else ("r", "f2")


def key_labels(rules: Rules, letters: Letters) -> dict[str, str]:
    """Each key, and what it does."""

    def relabel(text: str) -> str:
        return re.sub(r"\b[A-Z]\b", lambda found: letter_at(found[0].lower()), text)

    def letter_at(position: str) -> str:
        return (letters.get(position, position) if position in GAME_BINDINGS else position).upper()

    labels = {relabel(key): relabel(effect) for key, effect in rules.keys.items()}
    if rules.aid:
        labels["M"] = f"{OPTIONS[rules.aid].label} (ranked separately)"
    restart = restart_keys(letters)[0].upper()
    return labels | {f"Esc, {restart}, Tab, F8": "Pause or save; restart; autopilot; mute"}


def key_table(gui: Gui, rect: Rect, labels: Mapping[str, str]) -> None:
    for key, effect in labels.items():
        row, rect = rect.cut_top(LINE_HEIGHT)
        left, right = row.cut_left(128)
        gui.canvas.text(left, key, paint.NAVY)
        gui.canvas.text(right, effect)
