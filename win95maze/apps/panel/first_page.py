"""The panel's first page: the scene, on or off, the idle wait, the wallpaper and the check-up."""

import contextlib
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import moderngl

from win95maze.apps.panel import scene_picker
from win95maze.apps.panel.checkup_box import checkup_box, details
from win95maze.apps.panel.installation import Installation, InstallStatus
from win95maze.apps.panel.launcher import Launcher
from win95maze.apps.panel.scene_choices import MY_PHOTOS, choose
from win95maze.apps.panel.scene_picker import ScenePicker
from win95maze.base.errors import MazeError
from win95maze.desktop.display.display import is_software
from win95maze.desktop.idle.watcher import LONGEST_TIMEOUT
from win95maze.settings.draft import Draft
from win95maze.settings.kinds import decimal
from win95maze.ui import canvas as paint
from win95maze.ui.dialogs import FileBrowser, Modal, sentence
from win95maze.ui.gui import Gui
from win95maze.ui.rect import Rect
from win95maze.ui.text_field import text_field
from win95maze.ui.widgets import (
    BUTTON_SIZE,
    FIELD_HEIGHT,
    GROUP_MARGINS,
    button,
    check_box,
    group_box,
    label_for,
)

NAME = "Screen Saver"
_MOST_MINUTES = LONGEST_TIMEOUT // 60
_BAD_WAIT = f"Wait must be a number of minutes, from 1 to {_MOST_MINUTES}."
_SAVER_HEIGHT, _LIGHTING_HEIGHT, _GAP = 74, 15, 4
_EXPORT_WIDTH = 136


class FirstPage:
    def __init__(
        self,
        gl: moderngl.Context,
        gui: Gui,
        modal: Modal,
        draft: Draft,
        after_saving: Callable[[Callable[[], object]], None],
    ) -> None:
        """`after_saving` saves the settings, and then runs what it is given."""
        self.picker = ScenePicker(gui)
        self.installation = Installation(draft.path)
        self._launchers = {"Preview": Launcher("--fullscreen"), "Play": Launcher("play")}
        self._gui, self._modal, self._draft, self._after_saving = gui, modal, draft, after_saving
        self._is_software = is_software(gl.info["GL_RENDERER"])
        self._typed_wait: str | None = None
        """What is in the Wait field, once that has been edited."""

    @property
    def is_changed(self) -> bool:
        return self._typed_wait is not None

    @property
    def has_faults(self) -> bool:
        return bool(self.installation.status and self.installation.status.faults)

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
        self.picker.update()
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
        self.picker.close()
        self.installation.finish()
        for launcher in self._launchers.values():
            launcher.close()

    def describe(self, page: Rect) -> bool:
        """Draw the page, and say whether the user has asked to save a picture or a clip."""
        gui = self._gui
        controls_height = _SAVER_HEIGHT + _GAP + BUTTON_SIZE[1]
        scenes_height = scene_picker.LEAST_HEIGHT + _LIGHTING_HEIGHT + GROUP_MARGINS[1]
        spare = page.height - controls_height - _GAP - scenes_height
        page = checkup_box(gui, page, spare, self.installation)
        controls, scenes = page.cut_bottom(controls_height, _GAP)
        self._describe_scenes(group_box(gui, scenes, "Scene", around=scene_picker.NAME))
        saver, last_row = controls.cut_top(_SAVER_HEIGHT, _GAP)
        upper, lower = group_box(gui, saver, "Screen saver").cut_top(BUTTON_SIZE[1], 4)
        self._describe_switch(upper)
        self._describe_wait_and_buttons(lower.cut_top(BUTTON_SIZE[1])[0])
        export, wallpaper = last_row.cut_right(_EXPORT_WIDTH, 6)
        if offers_wallpaper():
            self._describe_wallpaper(wallpaper.inset(4))
        return button(gui, export, "Save a picture or a clip...", name="export")

    def help_for(self, control: str, by_pointer: bool) -> tuple[str, str] | None:
        """The help for a scene, which is the one that is pointed at or else chosen."""
        scene = (by_pointer and self.picker.pointed()) or self.picker.chosen(self._draft.settings)
        return (scene.label, scene.help) if scene and control == scene_picker.NAME else None

    @property
    def _new_wait(self) -> int | None:
        with contextlib.suppress(ValueError):
            text = self._typed_wait or ""
            if "e" not in text.lower() and 1 <= (minutes := decimal(text)) <= _MOST_MINUTES:
                return round(60 * minutes)
        return None

    def _report_change(self) -> None:
        if failure := self.installation.failure:
            status = self.installation.status
            by_hand = [f.root_command for f in status.faults if f.as_root] if status else []
            lines = [sentence(failure), *(f"In a terminal, run: {command}" for command in by_hand)]
            self._modal.tell("\n\n".join(["That could not be done.", *lines]))
        else:
            self._typed_wait = None

    def _describe_scenes(self, rect: Rect) -> None:
        draft = self._draft
        lighting, grid = rect.cut_bottom(_LIGHTING_HEIGHT)
        if scene := self.picker.describe(grid, draft.settings):
            choose(draft, scene)
            if scene == MY_PHOTOS and not draft.settings.pictures:
                browser = FileBrowser("Where are your photos?", "folder", None)
                self._modal.browse(browser, self._use_photos, scene_picker.NAME)
        if not ((scene := self.picker.chosen(draft.settings)) and scene.is_world):
            label, is_modern = (
                "Modern lighting, with shadows and fog",
                draft.settings.lighting == "modern",
            )
            if (
                check_box(self._gui, lighting.moved(0, 3), label, is_modern, name="modern")
                != is_modern
            ):
                draft.edit("lighting", "flat" if is_modern else "modern")

    def _use_photos(self, folder: Path) -> None:
        self._draft.set({"pictures": (folder,)})

    def _describe_switch(self, row: Rect) -> None:
        gui, installation, status = self._gui, self.installation, self.installation.status
        switch, row = row.cut_right(BUTTON_SIZE[0], 6)
        more, words = row.cut_right(BUTTON_SIZE[0], 6)
        text = "One moment..." if installation.busy or not status else _status_text(status)
        gui.canvas.text(words, text, bold=True)
        is_on = bool(status and status.is_on)
        if status and (is_on or status.faults) and button(gui, more, "Details..."):
            self._modal.tell(details(status, self._is_software), focus_after="Details...")
        # It stays in the Tab order while it is busy, so that it keeps the focus.
        pressed = button(gui, switch, "Turn Off" if is_on else "Turn On", name="switch")
        if pressed and not installation.busy and is_on:
            installation.turn_off()
        elif pressed and not installation.busy:
            self._after_saving(installation.turn_on)

    def _describe_wait_and_buttons(self, row: Rect) -> None:
        gui, status = self._gui, self.installation.status
        play, row = row.cut_right(BUTTON_SIZE[0], 6)
        preview, row = row.cut_right(BUTTON_SIZE[0], 6)
        if status and status.is_on:
            label, row = row.cut_left(30)
            field, unit = row.cut_left(44, 6)
            field = field.centre(field.width, FIELD_HEIGHT)
            present = f"{round(status.wait / 60, 2):g}" if status.wait else ""
            typed = text_field(
                gui, field, "wait", present if self._typed_wait is None else self._typed_wait
            )
            self._typed_wait = None if typed == present else typed
            ink = paint.MAROON if self.errors else paint.BLACK
            label_for(gui, label, "wait", "Wait:", ink)
            gui.canvas.text(unit, "minutes", ink)
        for place, (caption, launcher) in zip(
            (preview, play), self._launchers.items(), strict=True
        ):
            if button(gui, place, caption) and not launcher.running:
                try:
                    launcher.start(self._draft.settings)
                except (MazeError, OSError) as error:
                    self._modal.tell(sentence(str(error)), focus_after=caption)

    def _describe_wallpaper(self, row: Rect) -> None:
        installation = self.installation
        is_on = bool(installation.status and installation.status.is_wallpaper)
        label = "Show the maze as my wallpaper"
        wanted = check_box(self._gui, row, label, is_on, name="wallpaper")
        if wanted == is_on or installation.busy:
            return
        if wanted:
            self._after_saving(partial(installation.set_wallpaper, True))
        else:
            installation.set_wallpaper(False)


def offers_wallpaper() -> bool:
    return sys.platform not in ("win32", "darwin")


def _status_text(status: InstallStatus) -> str:
    if not status.is_on:
        return "The maze is off."
    return "On, but it may not start." if status.may_not_start else "The maze is on."
