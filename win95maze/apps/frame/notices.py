"""What the photo frame says, in a little window over the photo."""

import contextlib
import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import moderngl
from PIL import Image

from win95maze.engine.render.overlay import (
    LINE,
    TITLE_BAR,
    Overlay,
    lettering,
    lines_of,
    pixels_a_dot,
    window_image,
)

_WIDEST, _MARGIN, _ROW = 380, 9, LINE + 2
"""In dots."""
_MOST_LINES, _MOST_FOLDERS = 4, 3
_DIMMEST = 0.35


class Notice(NamedTuple):
    title: str
    rows: tuple[tuple[str, str], ...]
    """Each has a key or a label, which may be empty, and then some words."""


KEYS = Notice(
    "Photo Frame",
    (
        ("Right, Left", "The next photo, or the one before"),
        ("Space", "Pause"),
        ("I", "Show the file's name and folder"),
        ("Delete", "Hide this photo for good"),
        ("U", "Undo that"),
        ("F11", "Leave or enter fullscreen"),
        ("F1", "Show these keys"),
        ("Esc", "Quit"),
    ),
)
PAUSED = Notice("Paused", (("Space", "Go on"),))
FIRST = Notice("Photo Frame", (("", "This is the first photo since the frame started."),))
NOTHING_TO_UNDO = Notice(
    "Photo Frame", (("", "No photo has been hidden since the frame started."),)
)
HIDE_THIS = Notice("Hide this photo?", (("Delete", "Hide it"), ("Esc", "Keep it")))
HIDE_WHICH = Notice(
    "Hide which photo?",
    (("Left, Right", "Hide that one"), ("Delete", "Hide both"), ("Esc", "Keep both")),
)


def about_files(paths: Sequence[str], passed_over: int) -> Notice:
    labels = ("Left", "Right") if len(paths) > 1 else ("File",)
    rows: list[tuple[str, str]] = []
    for label, path in zip(labels, map(Path, paths), strict=False):
        rows += (label, path.name), ("In", _short(path.parent))
    if passed_over:
        rows.append(("Skipped", f"{passed_over:,} that could not be read"))
    return Notice("This photo", tuple(rows))


def about_hiding(paths: Sequence[str]) -> Notice:
    names = " and ".join(Path(path).name for path in paths)
    return Notice(
        "Hidden", (("", f"{names} won't be shown again. No file was changed."), ("U", "Undo"))
    )


def about_error(error: Exception) -> Notice:
    return Notice("That could not be done", (("", f"{str(error)[0].upper()}{str(error)[1:]}."),))


def no_photos(folders: Sequence[Path], passed_over: int) -> Notice:
    rows = [("", "The frame will start as soon as there are photos to show in:")]
    rows += (("", _short(folder.absolute())) for folder in folders[:_MOST_FOLDERS])
    if passed_over:
        rows.append(("Skipped", f"{passed_over:,} that could not be read"))
    return Notice("No photos yet", (*rows, ("Esc", "Quit")))


class NoticeOverlay:
    """Draws notices one above another, in the bottom left corner."""

    def __init__(self, gl: moderngl.Context) -> None:
        self._overlays = [Overlay(gl), Overlay(gl)]

    def draw(
        self,
        notices: Sequence[Notice],
        target: moderngl.Framebuffer,
        size: tuple[int, int],
        dimming: float,
    ) -> None:
        left = bottom = _MARGIN * pixels_a_dot(*size)
        for overlay, notice in zip(self._overlays, notices, strict=False):
            wide, high = overlay.paint(notice, max(dimming, _DIMMEST), partial(image_of, notice))
            scale = min(pixels_a_dot(*size), (size[0] - 2 * left) / wide, 0.6 * size[1] / high)
            wide, high = (max(round(scale * side), 1) for side in (wide, high))
            overlay.draw(target, (left, bottom, wide, high))
            bottom += high + left

    def release(self) -> None:
        for overlay in self._overlays:
            overlay.release()


def image_of(notice: Notice) -> Image.Image:
    title = lettering(notice.title)
    column = max(lettering(label).width + _MARGIN for label, _ in notice.rows)
    placed: list[tuple[int, int, Image.Image]] = []
    top = TITLE_BAR + _MARGIN // 2
    for label, words in notice.rows:
        indent = column if label else 0
        placed.append((_MARGIN, top, lettering(label)))
        # A file's name may hold a line break, or bytes that are no letters.
        readable = " ".join(words.encode(errors="replace").decode().split())
        for line in lines_of(readable, _WIDEST - indent, _MOST_LINES):
            placed.append((_MARGIN + indent, top, lettering(line)))
            top += _ROW
    width = max(title.width, *(left + mask.width for left, _, mask in placed)) + _MARGIN
    image = window_image(title, width, top + _MARGIN // 2)
    for left, row, mask in placed:
        image.paste("black", (left, row), mask)
    return image


def _short(folder: Path) -> str:
    with contextlib.suppress(ValueError):
        if os.name == "posix":
            return str("~" / folder.relative_to(Path.home()))
    return str(folder)
