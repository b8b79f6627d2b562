"""The last screen of a game: what it earned, the table of best scores, and the route taken."""

from msgspec.structs import replace

from win95maze.apps.arcade.hud import GREEN, RED
from win95maze.apps.arcade.medal_art import medal, small_medal
from win95maze.apps.arcade.route_plan import route_plan
from win95maze.apps.arcade.window_parts import CODE_ROW, WIDTH, button_row, code_row
from win95maze.base.errors import MazeError
from win95maze.modes.games.attempt import Attempt
from win95maze.modes.games.challenges import ladder_level
from win95maze.modes.games.scores import KEPT, par_text, records_or_error, score_text
from win95maze.modes.games.setup import Setup
from win95maze.ui import canvas as paint
from win95maze.ui.gui import Gui
from win95maze.ui.rect import Rect
from win95maze.ui.typeface import LINE_HEIGHT
from win95maze.ui.widgets import BUTTON_SIZE, group_box, window


class Ending:
    """Records the attempt's score when it is made, and then shows the result."""

    def __init__(self, attempt: Attempt) -> None:
        self._attempt, self._session = attempt, attempt.session
        self._rules, self._result = attempt.session.rules, attempt.session.game.result()
        self.verdict = attempt.verdict()
        self.own_row: int | None = None
        self.error = ""
        """Why no score was kept."""
        try:
            self.own_row = attempt.record()
        except MazeError as error:
            self.error = f"No score was kept: {error}."
        self._records, unreadable = records_or_error()
        self.error = self.error or unreadable
        self.note = self._note()
        self._is_new = True

    def next_maze(self) -> Setup | None:
        """The next level of the ladder, or else a new maze like this one, if that is known."""
        if not (setup := self._session.setup):
            return None
        if setup.rung and setup.rung < len(self._rules.ladder):
            return ladder_level(self._rules, setup.settings, setup.rung + 1)
        settings = replace(setup.settings, maze=None, **self._rules.implied_by_size)
        return Setup(settings, setup.seed, None, setup.number + 1)

    def describe(self, gui: Gui, title: str) -> str:
        """Draw the window, and return the label of any button that was pressed."""
        has_next = not self._next_level_is_locked()
        if self._is_new:
            self._is_new = False
            gui.focus = "Next Maze" if has_next and self._session.outcome == "won" else "Retry"
        frame = gui.area.centre(WIDTH, 310)
        bottom, rest = window(gui, frame, title).cut_bottom(BUTTON_SIZE[1], 4)
        can_retry = bool(self._session.setup)
        buttons = {"Retry": can_retry, "Next Maze": has_next, "Options": True, "Menu": True}
        pressed = button_row(gui, frame, bottom, buttons, on_close="Menu")
        code, rest = rest.cut_bottom(CODE_ROW, 3)
        code_row(gui, code, self._session)
        banner, rest = rest.cut_top(62, 3)
        self._headline(gui, banner)
        note, rest = rest.cut_top(LINE_HEIGHT, 3)
        gui.canvas.text(note, self.note, paint.NAVY, align="centre")
        plan, rest = rest.cut_left(160, 6)
        route_plan(gui, plan, self._attempt)
        table, figures = rest.cut_bottom(KEPT * LINE_HEIGHT + 22, 2)
        self._figures(gui, figures.inset(4, 0))
        self._table(gui, table)
        return pressed

    def _next_level_is_locked(self) -> bool:
        session, rung = self._session, self._session.run.rung
        counts = session.outcome == "won" and not (session.used_autopilot or session.used_aid)
        return bool(rung and rung >= self._records.next_rung(self._rules) and not counts)

    def _note(self) -> str:
        session, verdict = self._session, self.verdict
        if session.outcome == "lost":
            has_ghost = session.setup and not session.used_autopilot
            return "Retry, and a ghost will show where you went." if has_ghost else ""
        if session.used_autopilot:
            return "You used the autopilot, so there is no score or medal."
        parts = [f"{verdict.medal.capitalize()} medal!"] if verdict.medal else []
        if verdict.next_medal:
            which, score = verdict.next_medal
            bound = "or more" if self._rules.measure == "points" else "or less"
            parts.append(
                f"{which.capitalize()} needs {score_text(self._rules.measure, score)} {bound}."
            )
        if verdict.par is None:
            parts.append("This game's par is not known, so it has no medal.")
        if session.used_aid and (session.run.rung or session.run.day):
            parts.append(f"It doesn't count for the {'ladder' if session.run.rung else 'streak'}.")
        elif session.run.day and not self.error:
            parts.append(f"Daily streak: {self._records.streak()}.")
        elif session.run.rung == len(self._rules.ladder):
            parts.append("You won the last level!")
        elif self.own_row == 0:
            parts.append("A new best!")
        return " ".join(parts)

    def _headline(self, gui: Gui, banner: Rect) -> None:
        gui.canvas.bevel(banner, paint.SUNKEN, paint.BLACK)
        words, text = banner.inset(6, 4), self._result.headline
        if self.verdict.medal:
            place, words = words.cut_left(52)
            medal(gui, place.moved(0, -1), self.verdict.medal, 41)
        remark, headline = words.cut_bottom(LINE_HEIGHT)
        zoom = 3 if gui.canvas.width_of(text, bold=True, zoom=3) < headline.width else 2
        colour = GREEN if self._session.outcome == "won" else RED
        gui.canvas.text(headline, text, colour, align="centre", bold=True, zoom=zoom)
        gui.canvas.text(remark, self._result.remark, paint.WHITE, align="centre")

    def _figures(self, gui: Gui, rect: Rect) -> None:
        figures = {**self._result.figures}
        if self.verdict.par is not None:
            figures["Par"] = par_text(self._rules, self.verdict.par)
        width, rows = (rect.width - 16) // 2, (len(figures) + 1) // 2
        rect = rect.centre(rect.width, rows * LINE_HEIGHT)
        for number, (label, value) in enumerate(figures.items()):
            column, row = divmod(number, rows)
            place = Rect(rect.x + column * (width + 16), rect.y + row * LINE_HEIGHT, width, 14)
            gui.canvas.text(place, label)
            gui.canvas.text(place, value, align="right", bold=True)

    def _table(self, gui: Gui, rect: Rect) -> None:
        if self.error:
            gui.canvas.paragraph(rect, self.error, paint.MAROON)
            return
        key = self._session.score_key
        with gui.canvas.clipped(rect):
            rest = group_box(gui, rect, f"Best against par: {key}").inset(-3, 0).moved(0, -2)
        wins = [*enumerate(self._records.table(self._rules, key))]
        if not wins:
            gui.canvas.text(rest, "None yet", paint.SHADOW, align="centre")
        if self.own_row and self.own_row >= KEPT:
            wins = [*wins[: KEPT - 1], *wins[self.own_row :]]
        for number, win in wins[:KEPT]:
            row, rest = rest.cut_top(LINE_HEIGHT)
            icon, row = row.cut_left(13, 2)
            if which := win.medal(self._rules.measure):
                gui.canvas.image(icon.centre(13, 13), small_medal(gui, which))
            ink = paint.WHITE if number == self.own_row else paint.BLACK
            if number == self.own_row:
                gui.canvas.fill(row, paint.NAVY)
            score, row = row.inset(2, 0).cut_left(72)
            gui.canvas.text(score, score_text(self._rules.measure, win.score), ink)
            gui.canvas.text(row, f"par {par_text(self._rules, win.par)}", ink)
            gui.canvas.text(row, str(win.date), ink, align="right")
