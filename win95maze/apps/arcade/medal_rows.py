"""Rows of medals: a game's ladder, and its last week of daily mazes."""

import datetime

from win95maze.apps.arcade.medal_art import medal
from win95maze.modes.games.game import Rules
from win95maze.modes.games.scores import Entry, Records
from win95maze.ui import canvas as paint
from win95maze.ui.gui import Gui
from win95maze.ui.rect import Rect
from win95maze.ui.widgets import TICK

ROW_HEIGHT = 48
_PADLOCK = "...sssss... ..ss...ss.. ..s.....s.. ..s.....s.. sssssssssss " + (
    "sfffffffffs sffffsffffs sfffsssfffs sffffsffffs sffffsffffs sfffffffffs sssssssssss"
)
_PLAY = "#.... ##... ###.. ####. ##### ####. ###.. ##... #...."


def ladder(gui: Gui, row: Rect, rules: Rules, records: Records, chosen: int | None = None) -> int:
    """Draw the levels. If one is `chosen`, the player can choose any that is unlocked."""
    won, last_open = records.ladders.get(rules.name, {}), records.next_rung(rules)
    focused = chosen is not None and gui.focused("ladder", row)
    if focused and chosen:
        steps = {"left": -1, "right": 1, "home": -last_open, "end": last_open}
        chosen = max(1, min(chosen + steps.get(gui.take(*steps), 0), last_open))
    for rung, place in enumerate(_places(row, len(rules.ladder)), 1):
        if chosen and rung <= last_open and gui.pressed(place):
            chosen = rung
        blank = _PADLOCK if rung > last_open else _PLAY
        _tile(gui, place, str(rung), rules, won.get(rung), blank, lit=rung == chosen)
        if focused and rung == chosen:
            gui.canvas.dotted(place.inset(2))
    return chosen or 0


def week(gui: Gui, row: Rect, rules: Rules, records: Records, today: datetime.date) -> None:
    won = records.dailies.get(rules.name, {})
    for ago, place in zip(range(6, -1, -1), _places(row, 7), strict=True):
        day = today - datetime.timedelta(ago)
        label, blank = (f"{day:%a}", "") if ago else ("Today", _PLAY)
        _tile(gui, place, label, rules, won.get(day), blank, lit=not ago)


def streak_text(records: Records) -> str:
    days = records.streak()
    return f"Daily streak: {days} day{'s' * (days != 1)}"


def _places(row: Rect, count: int) -> list[Rect]:
    width = (row.width + 2) // max(1, count)
    left = row.centre(width * count - 2, row.height).x
    return [Rect(left + number * width, row.y, width - 2, row.height) for number in range(count)]


def _tile(
    gui: Gui, place: Rect, label: str, rules: Rules, win: Entry | None, blank: str, lit: bool
) -> None:
    gui.canvas.bevel(place, paint.SUNKEN if lit else paint.SHALLOW, paint.WHITE if lit else None)
    caption, inside = place.inset(2).cut_bottom(13)
    ink = paint.SHADOW if blank == _PADLOCK else paint.BLACK
    gui.canvas.text(caption.moved(0, -1), label, ink, align="centre", bold=lit)
    if win and (which := win.medal(rules.measure)):
        medal(gui, inside, which, 21)
    elif win or blank:
        gui.canvas.icon(inside, TICK if win else blank)
