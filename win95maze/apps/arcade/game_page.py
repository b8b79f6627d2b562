"""A game on the screen: in play, paused or ended."""

import contextlib
from collections.abc import Sequence

import moderngl
import msgspec
from msgspec.structs import replace

from win95maze.apps.arcade.ending import Ending
from win95maze.apps.arcade.hud import hud
from win95maze.apps.arcade.keys import Letters, key_labels, key_table, restart_keys
from win95maze.apps.arcade.navigation import Play, Request, Retry, ShowMenu, ShowStart
from win95maze.apps.arcade.window_parts import CHROME, CODE_ROW, WIDTH, button_row, code_row
from win95maze.apps.player_input import PlayerInput
from win95maze.apps.stage import Stage
from win95maze.base.errors import MazeError
from win95maze.base.log import mention
from win95maze.desktop.display.input import InputEvent
from win95maze.engine.sim.controls import Action, Controls
from win95maze.engine.sim.mode import TICKS_PER_SECOND, Playback
from win95maze.modes.games import saves, scores
from win95maze.modes.games.attempt import Attempt
from win95maze.modes.games.autosave import Autosave
from win95maze.modes.games.save_list import level_of
from win95maze.settings.schema import OPTIONS
from win95maze.ui import canvas as paint
from win95maze.ui.dialogs import message_box
from win95maze.ui.gui import Gui
from win95maze.ui.typeface import LINE_HEIGHT
from win95maze.ui.widgets import BUTTON_SIZE, group_box, window

_ENDING_DELAY = 1.2
"""Seconds before the last screen comes up: time to see what happened, and let go of the keys."""
_HINT_SECONDS = 4.0
_RESTART_ASKS_AFTER = 15 * TICKS_PER_SECOND
"""From then on the restart key asks first: it is next to a key that moves, and easily hit."""
_CHECKPOINT_EVERY, _CELLS_A_TICK = 5 * TICKS_PER_SECOND, 300
"""Ticks between checkpoints, and one more for each so many cells: a huge maze is slow to save."""


class _Question(msgspec.Struct, frozen=True):
    text: str
    answers: Sequence[str]
    request: Request | None = None
    """What follows any answer but Cancel."""


class GamePage:
    def __init__(
        self, gl: moderngl.Context, attempt: Attempt, autoplay: bool, *, resumed: bool = False
    ) -> None:
        session = attempt.session
        session.on_autopilot = autoplay
        if scores.records_or_error()[0].was_aided_today(session.run.code):
            session.mark_aided()
        self.attempt, self.session, self.rules = attempt, session, session.rules
        self.paused = resumed and not autoplay
        self.ending: Ending | None = None
        self.question: _Question | None = None
        """What we are asking the player. The game waits for the answer."""
        self.hint = ""
        self._input = PlayerInput(session.rules.movement, session.settings.mouse_look)
        look = session.rules.load_look(session.settings)
        self.stage = Stage(gl, look, Playback(attempt, self._controls))
        self._status = "Your saved game is ready. Continue when you are."
        self._saved_at = self._checkpoint_at = self._ticks
        self._checkpoint_every = _CHECKPOINT_EVERY + len(attempt.trail.maze.cells) // _CELLS_A_TICK
        self._autosave = Autosave(session)
        self._played = False
        """The player has pressed one of the game's keys, and not just watched."""
        self._seconds = 0.0
        """Since the hint appeared, or since the game ended."""
        level = level_of(session.run, "")
        self._title = f"{self.rules.title} - {level}" if level else self.rules.title
        race = "The ghost is your best run." if attempt.ghost else ""
        if self.rules.aid and session.used_aid and not getattr(session.settings, self.rules.aid):
            self._show_hint(f"You have used this maze's {self._aid}.", self._aids_cost())
        else:
            self._show_hint(level and f"{level}.", race, "Esc pauses, and lists the keys.")

    @property
    def playing(self) -> bool:
        return not (self.paused or self.question or self.session.outcome)

    @property
    def wants_pointer(self) -> bool:
        return self.playing and self._input.mouse_look and not self.session.on_autopilot

    def pause(self) -> None:
        if self.playing:
            self.paused, self._status = True, "The clock has stopped."

    def update(self, events: Sequence[InputEvent], elapsed: float) -> None:
        self._input.handle(events)
        if not self.playing:
            self._input.discard()
        if not (self.paused or self.question):
            self.stage.playback.advance(elapsed)
            self._seconds += elapsed
        if self.session.outcome and not self.ending:
            self._end()
        # Windows' logout, a crash and a power cut give no time to save.
        due = self._checkpoint_at + (self._checkpoint_every if self.playing else 0)
        if self._ticks > due and self._has_unsaved_play:
            self._checkpoint_at = self._ticks
            self._autosave.checkpoint()

    def describe(self, gui: Gui, letters: Letters) -> Request | None:
        hud(gui, self.session.game, self.stage, self._hint())
        pressed = ""
        with gui.blocked(bool(self.question)):
            restarts = gui.take(*restart_keys(letters))
            if self.ending and self._seconds >= _ENDING_DELAY:
                pressed = self.ending.describe(gui, self._title)
            elif self.paused:
                pressed = self._pause_menu(gui, letters)
            elif self.playing and gui.take("escape", "space", "pause"):
                self.pause()
            elif self.playing and gui.take("tab"):
                self._toggle_autopilot()
        if question := self.question:
            answer = message_box(gui, self._title, question.text, question.answers)
            return self._answer(question, answer) if answer else None
        return self._restart() if restarts else self._press(pressed)

    def autosave(self) -> None:
        """Save the game, or record its win, because the program is ending."""
        if self._has_unsaved_play:
            self.attempt.prepare_to_save()
            path = self._autosave.save()
            self._saved_at = self._ticks
            mention(f"Saved {path}")
        elif self.session.outcome and not self.ending:
            self._end()

    def abandon(self) -> None:
        """Delete the checkpoint: the player is leaving, and has had the chance to save."""
        self._autosave.discard_checkpoint()

    @property
    def _ticks(self) -> int:
        return self.session.game.clock.ticks

    @property
    def _has_unsaved_play(self) -> bool:
        return self._played and self._saved_at != self._ticks and not self.session.outcome

    def _controls(self) -> Controls:
        controls, session = self._input.take(), self.session
        if (
            Action.AID in controls.tapped
            and self.rules.aid
            and self.playing
            and not session.used_aid
        ):
            if self._challenge and not session.used_autopilot:
                text = f"Use the {self._aid}? Then this maze won't count for the {self._challenge} "
                self.question = _Question(
                    text + "today, even if you restart.", ("Use It", "Cancel")
                )
            else:
                self._use_aid()
        if self.question:
            taps = tuple(tap for tap in controls.tapped if tap is not Action.AID)
            controls = replace(controls, tapped=taps)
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

    @property
    def _aid(self) -> str:
        """The game's aid as a sentence names it, such as "map"."""
        return OPTIONS[self.rules.aid].label.lower().removeprefix("show the ")

    @property
    def _challenge(self) -> str:
        """What a win with no aid would count for, if anything."""
        return "ladder" if self.session.run.rung else "streak" if self.session.run.day else ""

    def _aids_cost(self) -> str:
        if self._challenge:
            return f"Today it doesn't count for the {self._challenge}."
        return f"Runs that use the {self._aid} are ranked separately."

    def _use_aid(self) -> None:
        self.session.mark_aided()
        self._show_hint(self._aids_cost())
        if code := self.session.run.code:
            with contextlib.suppress(MazeError):  # Then no score can be kept either.
                scores.record_aid(code)

    def _pause_menu(self, gui: Gui, letters: Letters) -> str:
        """Draw the window, and return the label of any button that was pressed."""
        keys = key_labels(self.rules, letters)
        keys_height = len(keys) * LINE_HEIGHT + 20
        frame = gui.area.centre(WIDTH, CHROME + keys_height + CODE_ROW + 56)
        bottom, rest = window(gui, frame, f"{self._title} - Paused").cut_bottom(BUTTON_SIZE[1], 5)
        buttons = dict.fromkeys(("Continue", "Save", "Restart", "Options", "Menu"), True)
        buttons["Restart"] = bool(self.session.setup)
        pressed = button_row(gui, frame, bottom, buttons, on_close="Continue")
        controls, rest = rest.cut_top(keys_height, 5)
        key_table(gui, group_box(gui, controls, "Controls").moved(0, -2), keys)
        code, line = rest.cut_top(CODE_ROW, 5)
        code_row(gui, code, self.session)
        gui.canvas.bevel(line, paint.SHALLOW)
        gui.canvas.text(line.inset(4, 0), self._status)
        return pressed

    def _press(self, label: str) -> Request | None:
        match label:
            case "Continue":
                self.paused = False
            case "Save":
                self._save()
            case "Restart" | "Retry":
                return Retry(self.attempt)
            case "Next Maze" if self.ending:
                return Play(self.rules, self.ending.next_maze())
            case "Options" | "Menu":
                request = ShowMenu(self.rules.name) if label == "Menu" else ShowStart(self.rules)
                if not self._has_unsaved_play:
                    return request
                answers = "Save", "Don't Save", "Cancel"
                self.question = _Question("Save this game before you leave it?", answers, request)
        return None

    def _restart(self) -> Retry | None:
        if not self.session.setup:
            self._status = "This save doesn't say how its maze began, so it can't be restarted."
            if self.playing:
                self._show_hint(self._status)
        elif self.playing and self._has_unsaved_play and self._ticks > _RESTART_ASKS_AFTER:
            text = "Give up, and start this maze again?"
            self.question = _Question(text, ("Restart", "Cancel"), Retry(self.attempt))
        else:
            return Retry(self.attempt)
        return None

    def _toggle_autopilot(self) -> None:
        if self.session.used_autopilot or self.session.on_autopilot:
            self.session.on_autopilot = not self.session.on_autopilot
        else:
            text = "Hand over to the autopilot? This run will then earn no score or medal."
            self.question = _Question(text, ("Hand Over", "Cancel"))

    def _answer(self, question: _Question, answer: str) -> Request | None:
        self.question = None
        if answer == "Save":
            self._save()
        elif answer == "Don't Save":
            self.abandon()
        elif answer == "Hand Over":
            self.session.on_autopilot = True
        elif answer == "Use It":
            self._use_aid()
            self._input.tap_aid()
        return None if answer == "Cancel" else question.request

    def _save(self) -> None:
        self.attempt.prepare_to_save()
        path = saves.save(self.session)
        self._autosave.discard_checkpoint()
        self._status, self._saved_at = f"Saved as {path.name}", self._ticks
        mention(f"Saved {path}")

    def _end(self) -> None:
        self.ending, self._seconds = Ending(self.attempt), 0.0
        self._autosave.discard_checkpoint()
        result = self.session.game.result()
        figures = ", ".join(f"{label.lower()} {value}" for label, value in result.figures.items())
        mention(f"{self.rules.title} {self.session.outcome}: {result.headline} ({figures})")
