"""The panel's first page: the theme, on or off, the idle wait, the wallpaper and the check-up."""

import re
import sys
from pathlib import Path

import moderngl

from win95maze.apps.findings import SOFTWARE_NOTE
from win95maze.apps.panel.installation import Installation, InstallStatus, can_mend
from win95maze.apps.panel.launcher import Launcher
from win95maze.apps.panel.theme_picker import ThemePicker
from win95maze.base import log
from win95maze.base.errors import MazeError
from win95maze.base.folders import config_file
from win95maze.desktop.display.display import is_software
from win95maze.desktop.idle.watcher import LONGEST_TIMEOUT
from win95maze.desktop.install.plan import Fault
from win95maze.settings.draft import Draft
from win95maze.settings.schema import PRESETS
from win95maze.ui import canvas as paint
from win95maze.ui.dialogs import WARNING, Modal, capitalised
from win95maze.ui.gui import Gui
from win95maze.ui.rect import Rect
from win95maze.ui.text_field import text_field
from win95maze.ui.widgets import BUTTON_SIZE, FIELD_HEIGHT, button, check_box, group_box

NAME = "Screen Saver"
_MOST_MINUTES = LONGEST_TIMEOUT // 60
_BAD_WAIT = f"Wait must be a number of minutes, from 1 to {_MOST_MINUTES}."


class FirstPage:
    def __init__(self, gl: moderngl.Context, gui: Gui, modal: Modal, draft: Draft) -> None:
        self.theme_picker = ThemePicker(gui)
        self.installation = Installation(_config_to_check(draft.path))
        self._launchers = {"Preview": Launcher("--fullscreen"), "Play": Launcher("play")}
        self._gui, self._modal, self._draft = gui, modal, draft
        self._notes = [SOFTWARE_NOTE] if is_software(gl.info["GL_RENDERER"]) else []
        self._typed_wait: str | None = None
        """What is in the Wait field, once that has been edited."""

    @property
    def errors(self) -> dict[str, str]:
        status, seconds = self.installation.status, self._new_wait
        if self._typed_wait is None or not (status and status.is_on):
            return {}
        if not seconds:
            return {"wait": _BAD_WAIT}
        sooner = [timer for timer in status.timers if timer.seconds <= seconds and not timer.dims]
        return {"wait": sooner[0].warning()} if sooner else {}

    def update(self) -> None:
        self.theme_picker.update()
        was_busy = self.installation.busy
        self.installation.poll()
        if was_busy and not self.installation.busy:
            self._report_change()
        for caption, launcher in self._launchers.items():
            if failure := launcher.poll():
                self._modal.tell(failure, focus_after=caption)

    def apply_wait(self) -> bool:
        """Start to set the wait that was typed. False if there is none to set."""
        if seconds := self._new_wait:
            self.installation.turn_on(seconds)
        return bool(seconds)

    def close(self) -> None:
        self.theme_picker.close()
        self.installation.finish()
        for launcher in self._launchers.values():
            launcher.close()

    def describe(self, page: Rect) -> None:
        gui = self._gui
        looks, page = page.cut_top(118, 4)
        saver, page = page.cut_top(74, 4)
        theme = self._draft.texts["theme"]
        if (chosen := self.theme_picker.describe(group_box(gui, looks, "Look"), theme)) != theme:
            self._choose_look(chosen)
        upper, lower = group_box(gui, saver, "Screen saver").cut_top(BUTTON_SIZE[1], 4)
        self._describe_switch(upper)
        self._describe_wait_and_buttons(lower.cut_top(BUTTON_SIZE[1])[0])
        if offers_wallpaper():
            wallpaper, page = page.cut_top(15, 3)
            self._describe_wallpaper(wallpaper.inset(4, 0))
        self._describe_checkup(group_box(gui, page, "Check-up"))

    @property
    def _new_wait(self) -> int | None:
        text = (self._typed_wait or "").strip().replace(",", ".")
        minutes = float(text) if re.fullmatch(r"[0-9]{1,3}(\.[0-9]{1,2})?", text) else 0
        return round(60 * minutes) if 1 <= minutes <= _MOST_MINUTES else None

    def _choose_look(self, theme: str) -> None:
        """A world comes with the preset of its name, unless another kind of preset is in use."""
        preset = self._draft.settings.preset
        if preset == "none" or PRESETS[preset].options.get("theme") == preset:
            self._draft.edit("preset", theme if theme in PRESETS else "none")
        self._draft.edit("theme", theme)

    def _report_change(self) -> None:
        if failure := self.installation.failure:
            status = self.installation.status
            by_hand = [f.root_command for f in status.faults if f.as_root] if status else []
            lines = [_sentence(failure), *(f"In a terminal, run: {command}" for command in by_hand)]
            self._modal.tell("\n\n".join(["That could not be done.", *lines]))
        else:
            self._typed_wait = None

    def _describe_switch(self, row: Rect) -> None:
        installation, status = self.installation, self.installation.status
        place, words = row.cut_right(BUTTON_SIZE[0], 6)
        text = "One moment..." if installation.busy or not status else _status_text(status)
        self._gui.canvas.text(words, text, bold=True)
        is_on = bool(status and status.is_on)
        # It stays in the Tab order while it is busy, so that it keeps the focus.
        pressed = button(self._gui, place, "Turn Off" if is_on else "Turn On", name="switch")
        if pressed and not installation.busy:
            (installation.turn_off if is_on else installation.turn_on)()

    def _describe_wait_and_buttons(self, row: Rect) -> None:
        gui, status = self._gui, self.installation.status
        play, row = row.cut_right(BUTTON_SIZE[0], 6)
        preview, row = row.cut_right(BUTTON_SIZE[0], 6)
        label, row = row.cut_left(30)
        field, unit = row.cut_left(44, 6)
        field = field.centre(field.width, FIELD_HEIGHT)
        ink = paint.SHADOW
        if status and status.is_on:
            present = f"{round(status.wait / 60, 2):g}" if status.wait else ""
            typed = text_field(
                gui, field, "wait", present if self._typed_wait is None else self._typed_wait
            )
            self._typed_wait = None if typed == present else typed
            ink = paint.MAROON if self.errors else paint.BLACK
        else:
            gui.canvas.bevel(field, paint.SUNKEN)
        gui.canvas.text(label, "Wait:", ink)
        gui.canvas.text(unit, "minutes", ink)
        for place, (caption, launcher) in zip(
            (preview, play), self._launchers.items(), strict=True
        ):
            if button(gui, place, caption) and not launcher.running:
                try:
                    launcher.start(self._draft.settings)
                except (MazeError, OSError) as error:
                    self._modal.tell(_sentence(str(error)), focus_after=caption)

    def _describe_wallpaper(self, row: Rect) -> None:
        installation = self.installation
        is_on = bool(installation.status and installation.status.is_wallpaper)
        label = "Show the maze as my wallpaper"
        wanted = check_box(self._gui, row, label, is_on, name="wallpaper")
        if wanted != is_on and not installation.busy:
            installation.set_wallpaper(wanted)

    def _describe_checkup(self, rect: Rect) -> None:
        gui, status = self._gui, self.installation.status
        if not status:
            return
        buttons, words = rect.cut_right(BUTTON_SIZE[0], 6)
        mend, details = buttons.cut_top(BUTTON_SIZE[1])[0], buttons.cut_bottom(BUTTON_SIZE[1])[0]
        if status.faults:
            first = max(status.faults, key=lambda fault: (can_mend(fault), bool(fault.as_root)))
            icon, words = words.cut_left(14, 6)
            gui.canvas.icon(icon.cut_top(14)[0], WARNING)
            gui.canvas.paragraph(words, _fault_text(first), paint.MAROON)
            if can_mend(first):
                if button(gui, mend, "Mend") and not self.installation.busy:
                    self.installation.mend(first)
            elif first.as_root and button(gui, mend, "Copy"):
                gui.copy(first.root_command)
        else:
            gui.canvas.paragraph(words, " ".join(status.schedule[:2]) or "Nothing is wrong.")
        if button(gui, details, "Details..."):
            self._modal.tell(self._details(status), focus_after="Details...")

    def _details(self, status: InstallStatus) -> str:
        faults = [_fault_text(fault) for fault in status.faults] or ["Nothing is wrong."]
        lately = [f"From the screen saver's log: {line}" for line in log.recent()[-2:]]
        return "\n\n".join([*faults, *status.schedule, *self._notes, *lately])


def offers_wallpaper() -> bool:
    return sys.platform not in ("win32", "darwin")


def _config_to_check(config: Path) -> Path | None:
    """The settings file, or None for the default one or a new one: those may be missing."""
    return config if config != config_file() and config.exists() else None


def _status_text(status: InstallStatus) -> str:
    if not status.is_on:
        return "The maze is not your screen saver."
    if status.may_not_start:
        return "The maze is on, but may not start."
    return "The maze is your screen saver."


def _fault_text(fault: Fault) -> str:
    if can_mend(fault):
        remedy = "press Mend" + (", and give your password" if fault.as_root else "")
    elif fault.as_root:
        remedy = f"run this in a terminal: {fault.root_command}"
    else:
        remedy = fault.remedy
    return fault.in_panel or " ".join(_sentence(part) for part in (fault.cause, remedy) if part)


def _sentence(text: str) -> str:
    """The text with a capital, and a full stop unless it ends in a command."""
    return capitalised(text if text.endswith(".") or "sudo " in text else f"{text}.")
