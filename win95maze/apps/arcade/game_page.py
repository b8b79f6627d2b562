"""A game on the screen: in play, paused or ended."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

import moderngl

from win95maze.apps.arcade import menus
from win95maze.apps.arcade.hud import hud
from win95maze.apps.arcade.menus import Buttons, Command
from win95maze.apps.player_input import PlayerInput
from win95maze.apps.stage import Stage
from win95maze.base.errors import MazeError
from win95maze.display.input import InputEvent
from win95maze.games import saves, scores
from win95maze.games.attempt import Attempt
from win95maze.games.session import GameSession
from win95maze.sim.mode import Playback
from win95maze.ui.dialogs import message_box
from win95maze.ui.gui import Gui

if TYPE_CHECKING:
    from win95maze.apps.arcade.arcade import Arcade

_ENDING_DELAY = 1.2
"""Seconds before the last screen comes up: time to see what happened, and let go of the keys."""
_HINT_SECONDS = 4.0


class GamePage:
    def __init__(
        self, gl: moderngl.Context, session: GameSession, *, resumed: bool = False
    ) -> None:
        self.session, self.rules = session, session.rules
        self.paused = resumed and not session.on_autopilot
        self.table: menus.Table | None = None
        """Set when the game ends."""
        self._input = PlayerInput(session.rules.movement, session.settings.mouse_look)
        look = session.rules.load_look(session.settings)
        self.stage = Stage(gl, look, Playback(session, self._input.take))
        self._status = "Your saved game is ready. Continue when you are."
        self._saved_at = session.game.clock.ticks
        self._played = False
        """The player has had the controls, and not just watched."""
        self._leaving: Command | None = None
        """How the player chose to leave, while we ask whether to save first."""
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

    def describe(self, gui: Gui, arcade: "Arcade") -> Command | None:
        rules, game = self.rules, self.session.game
        hud(gui, game, self.stage, self._hint())
        exits: dict[str, Command] = {
            "Options": partial(arcade.show_start, rules),
            "Menu": partial(arcade.show_menu, rules.name),
        }
        if self.table and self._seconds >= _ENDING_DELAY:
            won = game.outcome == "won"
            buttons: Buttons = {"Play Again": partial(arcade.begin, rules), **exits}
            return menus.ending(gui, rules, won, game.result(), self.table, buttons)
        if self.paused:
            return self._pause_menu(gui, exits)
        return self.pause if gui.take("escape", "space", "pause") else None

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

    def _pause_menu(self, gui: Gui, exits: Mapping[str, Command]) -> Command | None:
        buttons: dict[str, Command] = {"Continue": self._continue, "Save": self._save}
        buttons |= {label: partial(self._leave, way) for label, way in exits.items()}
        with gui.blocked(bool(self._leaving)):
            command = menus.pause_menu(gui, self.rules, self._status, buttons)
        if not self._leaving:
            return command
        answers = {
            "Save": (self._save, self._leaving),
            "Don't Save": (self._leaving,),
            "Cancel": (),
        }
        answer = message_box(
            gui, self.rules.title, "Save this game before you leave it?", [*answers]
        )
        return partial(self._answer, answers[answer]) if answer else None

    def _continue(self) -> None:
        self.paused = False

    def _leave(self, way: Command) -> None:
        if self._unsaved:
            self._leaving = way
        else:
            way()

    def _answer(self, commands: Sequence[Command]) -> None:
        self._leaving = None
        for command in commands:
            command()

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
                row = Attempt(session).record()
                note = "That is a new best!" if row == 0 else ""
            entries = scores.read_records().table(rules, session.score_key)
        except MazeError as error:
            entries, note = [], f"No score was kept: {error}."
        rows = [(scores.score_text(rules.measure, each.score), str(each.date)) for each in entries]
        return menus.Table(session.score_key, rows, row, note)
