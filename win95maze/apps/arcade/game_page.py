"""A game on the screen: in play, paused or ended."""

from collections.abc import Sequence

import moderngl

from win95maze.apps.arcade import menus
from win95maze.apps.arcade.hands import Hands
from win95maze.apps.arcade.hud import hud, view_of
from win95maze.apps.stage import Stage, look_of
from win95maze.base.errors import MazeError
from win95maze.display.events import Event
from win95maze.games import saves, scores
from win95maze.games.session import Sitting
from win95maze.ui.gui import Gui
from win95maze.ui.message_box import message_box

_ENDING_DELAY = 1.2
"""Time to see what happened, and to let go of the keys."""
_HINT_SECONDS = 4.0
_LEAVE, _STAY = "Don't Save", "Cancel"


class GamePage:
    def __init__(self, gl: moderngl.Context, sitting: Sitting, *, resumed: bool = False) -> None:
        self.sitting, self.rules = sitting, sitting.rules
        self.paused = resumed and not sitting.on_autopilot
        self.table: menus.Table | None = None
        """Set when the game ends."""
        self._hands = Hands(sitting.rules, sitting.settings.mouse_look)
        look = look_of(sitting.rules.name, sitting.settings)
        self.stage = Stage(gl, look, sitting, self._hands.take)
        self._status = "Your saved game is ready. Continue when you are."
        self._saved_at = sitting.game.clock.ticks
        self._played = False
        """The player has had the controls, and not just watched."""
        self._leaving_for = ""
        self._seconds = 0.0
        """Since the game began, or since it ended."""

    @property
    def playing(self) -> bool:
        return not (self.paused or self.sitting.outcome)

    @property
    def wants_pointer(self) -> bool:
        return self.playing and self._hands.looks and not self.sitting.on_autopilot

    def pause(self) -> None:
        if self.playing:
            self.paused, self._status = True, "The clock has stopped."

    def update(self, events: Sequence[Event], elapsed: float) -> None:
        self._hands.hear(events)
        if not self.playing:
            self._hands.forget()
        if not self.paused:
            self.stage.playback.advance(elapsed)
            self._seconds += elapsed
            self._played |= not self.sitting.on_autopilot
        if self.sitting.outcome and not self.table:
            self.table, self._seconds = self._record(), 0.0

    def describe(self, gui: Gui) -> str:
        rules, game = self.rules, self.sitting.game
        hud(gui, game, self.stage.playback.scene().pose, self._hint())
        self.stage.view = view_of(gui, game)
        if self.table and self._seconds >= _ENDING_DELAY:
            return menus.ending(gui, rules, game.outcome == "won", game.result(), self.table)
        if self.paused:
            return self._pause_menu(gui)
        if gui.take("escape", "space", "pause"):
            self.pause()
        return ""

    def autosave(self) -> None:
        if self._played and self._unsaved and not self.sitting.outcome:
            print(f"Saved {saves.autosave(self.sitting)}", flush=True)

    @property
    def _unsaved(self) -> bool:
        return self._saved_at != self.sitting.game.clock.ticks

    def _hint(self) -> str:
        if not self.playing:
            return ""
        if self.sitting.on_autopilot:
            return "Autopilot. Tab takes the controls."
        return "Esc pauses. Tab hands over." if self._seconds < _HINT_SECONDS else ""

    def _pause_menu(self, gui: Gui) -> str:
        with gui.blocked(bool(self._leaving_for)):
            choice = menus.pause_menu(gui, self.rules, self._status)
        if self._leaving_for:
            return self._ask_to_save(gui)
        if choice == menus.CONTINUE:
            self.paused = False
        elif choice == menus.SAVE:
            self._save()
        elif not self._unsaved:
            return choice
        else:
            self._leaving_for = choice
        return ""

    def _ask_to_save(self, gui: Gui) -> str:
        question = "Save this game before you leave it?"
        answer = message_box(gui, self.rules.title, question, (menus.SAVE, _LEAVE, _STAY))
        if not answer:
            return ""
        choice, self._leaving_for = self._leaving_for, ""
        if answer == menus.SAVE:
            self._save()
        return "" if answer == _STAY else choice

    def _save(self) -> None:
        path = saves.save(self.sitting)
        self._status, self._saved_at = f"Saved as {path.name}", self.sitting.game.clock.ticks
        print(f"Saved {path}", flush=True)

    def _record(self) -> menus.Table:
        sitting, rules, result = self.sitting, self.rules, self.sitting.game.result()
        figures = ", ".join(f"{label.lower()} {value}" for label, value in result.figures.items())
        print(f"{rules.title} {sitting.outcome}: {result.headline} ({figures})", flush=True)
        row, note = None, ""
        try:
            if sitting.outcome == "won" and sitting.assisted:
                note = "The autopilot had a hand in this, so it earns no best score."
            elif sitting.outcome == "won":
                row = scores.record(rules, sitting.level, result.score)
                note = "That is a new best!" if row == 0 else ""
            entries = scores.best_scores(rules, sitting.level)
        except MazeError as error:
            entries, note = [], f"No score was kept: {error}."
        rows = [(scores.score_text(rules.measure, each.score), str(each.date)) for each in entries]
        return menus.Table(sitting.level, rows, row, note)
