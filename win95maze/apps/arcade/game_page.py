"""A game on the screen: in play, paused or ended."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

import moderngl
import msgspec

from win95maze.apps.arcade import menus
from win95maze.apps.arcade.ending import Ending
from win95maze.apps.arcade.hud import hud
from win95maze.apps.arcade.keys import key_labels, restart_keys
from win95maze.apps.arcade.menus import Buttons, Command
from win95maze.apps.player_input import PlayerInput
from win95maze.apps.stage import Stage
from win95maze.base.log import mention
from win95maze.desktop.display.input import InputEvent
from win95maze.engine.sim.controls import Controls
from win95maze.engine.sim.mode import TICKS_PER_SECOND, Playback
from win95maze.modes.games import saves
from win95maze.modes.games.attempt import Attempt
from win95maze.modes.games.autosave import Autosave
from win95maze.modes.games.save_list import level_of
from win95maze.ui.dialogs import message_box
from win95maze.ui.gui import Gui

if TYPE_CHECKING:
    from win95maze.apps.arcade.arcade import Arcade

_ENDING_DELAY = 1.2
"""Seconds before the last screen comes up: time to see what happened, and let go of the keys."""
_HINT_SECONDS = 4.0
_LITTLE_TO_LOSE = 15 * TICKS_PER_SECOND
"""Before this the restart key doesn't ask. It is next to a key that moves, and easily hit."""
_CHECKPOINT_EVERY, _CELLS_A_TICK = 5 * TICKS_PER_SECOND, 300
"""Ticks between checkpoints, and one more for each so many cells: a huge maze is slow to save."""


class _Question(msgspec.Struct, frozen=True):
    text: str
    answers: Mapping[str, Sequence[Command]]


class GamePage:
    def __init__(self, gl: moderngl.Context, attempt: Attempt, *, resumed: bool = False) -> None:
        session = attempt.session
        self.attempt, self.session, self.rules = attempt, session, session.rules
        self.paused = resumed and not session.on_autopilot
        self.ending: Ending | None = None
        self.question: _Question | None = None
        """What we are asking the player. The game waits for the answer."""
        self.hint = ""
        self._input = PlayerInput(session.rules.movement, session.settings.mouse_look)
        look = session.rules.load_look(session.settings)
        self.stage = Stage(gl, look, Playback(attempt, self._controls))
        self._status = "Your saved game is ready. Continue when you are."
        self._saved_at = self._checkpoint_at = session.game.clock.ticks
        self._checkpoint_every = _CHECKPOINT_EVERY + len(attempt.trail.maze.cells) // _CELLS_A_TICK
        self._autosave = Autosave(session)
        self._played = False
        """The player has pressed one of the game's keys, and not just watched."""
        self._seconds = 0.0
        """Since the hint appeared, or since the game ended."""
        self._ending_shown = False
        level = level_of(session.run, "")
        self._title = f"{self.rules.title} - {level}" if level else self.rules.title
        race = "The ghost is your best go." if attempt.ghost else ""
        self._show_hint(level and f"{level}.", race, "Esc pauses, and lists the keys.")

    @property
    def playing(self) -> bool:
        return not (self.paused or self.question or self.session.outcome)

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
        if not (self.paused or self.question):
            table = self.session.score_key
            self.stage.playback.advance(elapsed)
            self._seconds += elapsed
            if table != self.session.score_key:
                self._tell_of_new_table()
        if self.session.outcome and not self.ending:
            self._end()
        # Windows' logout, a crash and a power cut give no time to save.
        unkept = self.session.game.clock.ticks - self._checkpoint_at
        if unkept > (self._checkpoint_every if self.playing else 0) and self._is_worth_keeping:
            self._checkpoint_at += unkept
            self._autosave.checkpoint()

    def describe(self, gui: Gui, arcade: "Arcade") -> Command | None:
        hud(gui, self.session.game, self.stage, self._hint())
        retry = partial(arcade.retry, self.attempt) if self.session.setup else None
        exits: dict[str, Command] = {
            "Options": partial(arcade.show_start, self.rules),
            "Menu": partial(arcade.show_menu, self.rules.name),
        }
        command: Command | None = None
        with gui.blocked(bool(self.question)):
            if gui.take(*restart_keys(arcade.letters)):
                command = partial(self._restart, retry)
            if self.ending and self._seconds >= _ENDING_DELAY:
                return self._last_screen(gui, arcade, retry, exits) or command
            if self.paused:
                command = self._pause_menu(gui, arcade, retry, exits) or command
            elif self.playing and (key := gui.take("escape", "space", "pause", "tab")):
                command = self._swap_pilot if key == "tab" else self.pause
        if self.question:
            answer = message_box(gui, self._title, self.question.text, [*self.question.answers])
            return partial(self._answer, self.question.answers[answer]) if answer else None
        return command

    def autosave(self) -> None:
        """Keep the game, or its win, because the program is ending."""
        if self._is_worth_keeping:
            self.attempt.prepare_to_save()
            path = self._autosave.keep()
            self._saved_at = self.session.game.clock.ticks
            mention(f"Saved {path}")
        elif self.session.outcome and not self.ending:
            self._end()

    def abandon(self) -> None:
        """The player is leaving the game, and has had the chance to save it."""
        self._autosave.discard_checkpoint()

    @property
    def _is_worth_keeping(self) -> bool:
        return self._unsaved and not self.session.outcome

    @property
    def _unsaved(self) -> bool:
        return self._played and self._saved_at != self.session.game.clock.ticks

    def _controls(self) -> Controls:
        controls = self._input.take()
        self._played |= bool(controls.held or controls.tapped) and not self.session.on_autopilot
        return controls

    def _show_hint(self, *sentences: str) -> None:
        self.hint, self._seconds = " ".join(filter(None, sentences)), 0.0

    def _hint(self) -> str:
        if not self.playing:
            return ""
        if self.session.on_autopilot:
            return "Autopilot. Tab takes the controls."
        return self.hint if self._seconds < _HINT_SECONDS else ""

    def _tell_of_new_table(self) -> None:
        run = self.session.run
        if run.rung or run.day:
            prize = "ladder" if run.rung else "streak"
            self._show_hint(f"With the aid, this go doesn't count for the {prize}.")
        else:
            self._show_hint("With the aid, this go has another score table.")

    def _last_screen(
        self, gui: Gui, arcade: "Arcade", retry: Command | None, exits: Buttons
    ) -> Command | None:
        ending = self.ending
        assert ending
        onward = (
            None if ending.way_is_shut else partial(arcade.begin, self.rules, ending.next_maze())
        )
        if not self._ending_shown:
            self._ending_shown = True
            gui.focus = "Next Maze" if onward and self.session.outcome == "won" else "Retry"
        return ending.describe(gui, self._title, {"Retry": retry, "Next Maze": onward, **exits})

    def _pause_menu(
        self, gui: Gui, arcade: "Arcade", retry: Command | None, exits: Mapping[str, Command]
    ) -> Command | None:
        buttons: Buttons = {
            "Continue": self._continue,
            "Save": self._save,
            "Restart": retry,
            **{label: partial(self._leave, way) for label, way in exits.items()},
        }
        keys = key_labels(self.rules, arcade.letters)
        return menus.pause_menu(gui, self._title, keys, self._status, buttons, self.session)

    def _continue(self) -> None:
        self.paused = False

    def _restart(self, retry: Command | None) -> None:
        if not retry:
            self._status = "This save doesn't say how its maze began, so it can't be restarted."
            if self.playing:
                self._show_hint(self._status)
        elif self.playing and self._unsaved and self.session.game.clock.ticks > _LITTLE_TO_LOSE:
            answers = {"Restart": (retry,), "Cancel": ()}
            self.question = _Question("Give up this go, and start the maze again?", answers)
        else:
            retry()

    def _swap_pilot(self) -> None:
        def swap() -> None:
            self.session.on_autopilot = not self.session.on_autopilot

        if self.session.assisted or self.session.on_autopilot:
            swap()
        else:
            text = "Hand over to the autopilot? This go will then earn no score and no medal."
            self.question = _Question(text, {"Hand Over": (swap,), "Cancel": ()})

    def _leave(self, way: Command) -> None:
        if self._unsaved:
            answers = {"Save": (self._save, way), "Don't Save": (self.abandon, way), "Cancel": ()}
            self.question = _Question("Save this game before you leave it?", answers)
        else:
            way()

    def _answer(self, commands: Sequence[Command]) -> None:
        self.question = None
        for command in commands:
            command()

    def _save(self) -> None:
        self.attempt.prepare_to_save()
        path = saves.save(self.session)
        self._autosave.discard_checkpoint()
        self._status, self._saved_at = f"Saved as {path.name}", self.session.game.clock.ticks
        mention(f"Saved {path}")

    def _end(self) -> None:
        self.ending, self._seconds = Ending(self.attempt), 0.0
        self._autosave.discard_checkpoint()
        result = self.session.game.result()
        figures = ", ".join(f"{label.lower()} {value}" for label, value in result.figures.items())
        mention(f"{self.rules.title} {self.session.outcome}: {result.headline} ({figures})")
