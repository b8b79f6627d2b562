"""A game on the screen: in play, paused or ended."""

from collections.abc import Sequence

import moderngl

from win95maze.apps.arcade import menus
from win95maze.apps.arcade.hud import hud, view_of
from win95maze.apps.player_input import PlayerInput
from win95maze.apps.stage import Stage, look_of
from win95maze.base.errors import MazeError
from win95maze.display.input import InputEvent
from win95maze.games import saves, scores
from win95maze.games.session import GameSession
from win95maze.ui.dialogs import message_box
from win95maze.ui.gui import Gui

_ENDING_DELAY = 1.2
"""Time to see what happened, and to let go of the keys."""
_HINT_SECONDS = 4.0
_LEAVE, _STAY = "Don't Save", "Cancel"


class GamePage:
    def __init__(
        self, gl: moderngl.Context, session: GameSession, *, resumed: bool = False
    ) -> None:
        self.session, self.rules = session, session.rules
        self.paused = resumed and not session.on_autopilot
        self.table: menus.Table | None = None
        """Set when the game ends."""
        self._input = PlayerInput(session.rules, session.settings.mouse_look)
        look = look_of(session.rules.name, session.settings)
        self.stage = Stage(gl, look, session, self._input.take)
        self._status = "Your saved game is ready. Continue when you are."
        self._saved_at = session.game.clock.ticks
        self._played = False
        """The player has had the controls, and not just watched."""
        self._leaving_for = ""
        self._seconds = 0.0
        """Since the game began, or since it ended."""

    @property
    def playing(self) -> bool:
        return not (self.paused or self.session.outcome)

    @property
    def wants_pointer(self) -> bool:
        return self.playing and self._input.looks and not self.session.on_autopilot

    def pause(self) -> None:
        if self.playing:
            self.paused, self._status = True, "The clock has stopped."

    def update(self, events: Sequence[InputEvent], elapsed: float) -> None:
        self._input.hear(events)
        if not self.playing:
            self._input.forget()
        if not self.paused:
            self.stage.playback.advance(elapsed)
            self._seconds += elapsed
            self._played |= not self.session.on_autopilot
        if self.session.outcome and not self.table:
            self.table, self._seconds = self._record(), 0.0

    def describe(self, gui: Gui) -> str:
        rules, game = self.rules, self.session.game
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
        if self._played and self._unsaved and not self.session.outcome:
            print(f"Saved {saves.autosave(self.session)}", flush=True)

    @property
    def _unsaved(self) -> bool:
        return self._saved_at != self.session.game.clock.ticks

    def _hint(self) -> str:
        if not self.playing:
            return ""
        if self.session.on_autopilot:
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
        path = saves.save(self.session)
        self._status, self._saved_at = f"Saved as {path.name}", self.session.game.clock.ticks
        print(f"Saved {path}", flush=True)

    def _record(self) -> menus.Table:
        session, rules, result = self.session, self.rules, self.session.game.result()
        figures = ", ".join(f"{label.lower()} {value}" for label, value in result.figures.items())
        print(f"{rules.title} {session.outcome}: {result.headline} ({figures})", flush=True)
        row, note = None, ""
        try:
            if session.outcome == "won" and session.assisted:
                note = "The autopilot had a hand in this, so it earns no best score."
            elif session.outcome == "won":
                row = scores.record(rules, session.level, result.score)
                note = "That is a new best!" if row == 0 else ""
            entries = scores.best_scores(rules, session.level)
        except MazeError as error:
            entries, note = [], f"No score was kept: {error}."
        rows = [(scores.score_text(rules.measure, each.score), str(each.date)) for each in entries]
        return menus.Table(session.level, rows, row, note)
