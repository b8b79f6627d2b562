"""Flat colour, bevels, text and icons, snapped to the screen's pixels at any scale."""

import contextlib
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from slimgui import imgui

from win95maze.desktop.display.display import Corners
from win95maze.ui.rect import Rect
from win95maze.ui.typeface import LINE_HEIGHT, Typeface


def rgb(red: int, green: int, blue: int, alpha: int = 255) -> int:
    return alpha << 24 | blue << 16 | green << 8 | red


BLACK = rgb(0, 0, 0)
SHADOW = rgb(128, 128, 128)
FACE = rgb(192, 192, 192)
LIGHT = rgb(223, 223, 223)
WHITE = rgb(255, 255, 255)
NAVY = rgb(0, 0, 128)
MAROON = rgb(128, 0, 0)

Bevel = tuple[tuple[int, int], ...]
"""Rings from the outside in, each a colour for its top left and one for its bottom right."""
RAISED: Bevel = ((WHITE, BLACK), (LIGHT, SHADOW))
PRESSED: Bevel = ((SHADOW, SHADOW),)
WINDOW: Bevel = ((LIGHT, BLACK), (WHITE, SHADOW))
SUNKEN: Bevel = ((SHADOW, WHITE), (BLACK, LIGHT))
SHALLOW: Bevel = ((SHADOW, WHITE),)
ETCHED: Bevel = ((SHADOW, WHITE), (WHITE, SHADOW))
OUTLINE: Bevel = ((BLACK, BLACK),)

_UNDERLINE_AT = 13
_INKS: Mapping[str, int] = {
    "#": BLACK,
    "s": SHADOW,
    "f": FACE,
    "w": WHITE,
    "y": rgb(255, 255, 0),
    "r": rgb(255, 0, 0),
}


class Canvas:
    def __init__(self, layer: imgui.DrawList, scale: float, typeface: Typeface) -> None:
        self.printable = typeface.printable
        self._layer = layer
        self._scale = scale
        self._line = max(1, int(scale + 0.25))  # Whole pixels, so that all lines are as thick.

    def corners(self, rect: Rect) -> Corners:
        """A rectangle's top left and bottom right, in the screen's pixels."""
        scale = self._scale
        top_left = round(rect.x * scale), round(rect.y * scale)
        return top_left, (round(rect.right * scale), round(rect.bottom * scale))

    def fill(self, rect: Rect, colour: int) -> None:
        self._layer.add_rect_filled(*self.corners(rect), colour)

    def triangle(self, corners: Sequence[tuple[float, float]], colour: int) -> None:
        first, second, third = ((x * self._scale, y * self._scale) for x, y in corners)
        self._layer.add_triangle_filled(first, second, third, colour)

    def bevel(self, rect: Rect, rings: Bevel, face: int | None = FACE) -> None:
        if face is not None:
            self.fill(rect, face)
        (left, top), (right, bottom) = self.corners(rect)
        fill, line = self._layer.add_rect_filled, self._line
        for lit, shaded in rings:
            fill((left, top), (right, top + line), lit)
            fill((left, top), (left + line, bottom), lit)
            fill((left, bottom - line), (right, bottom), shaded)
            fill((right - line, top), (right, bottom), shaded)
            left, top, right, bottom = left + line, top + line, right - line, bottom - line

    def dotted(self, rect: Rect, colour: int = BLACK) -> None:
        """Draw the dotted outline that marks the keyboard's focus."""
        (left, top), (right, bottom) = self.corners(rect)
        line = self._line
        dots = [(x, y) for x in range(left, right - line, 2 * line) for y in (top, bottom - line)]
        dots += [(x, y) for y in range(top, bottom - line, 2 * line) for x in (left, right - line)]
        for x, y in dots:
            self._layer.add_rect_filled((x, y), (x + line, y + line), colour)

    def icon(self, rect: Rect, art: str, zoom: int = 1) -> None:
        """Centre an icon: rows of letters from `_INKS`, with a dot where it is clear."""
        rows = art.split()
        box = rect.centre(len(rows[0]) * zoom, len(rows) * zoom)
        for y, row in enumerate(rows):
            for run in re.finditer(r"([^.])\1*", row):
                strip = Rect(box.x + run.start() * zoom, box.y + y * zoom, len(run[0]) * zoom, zoom)
                self.fill(strip, _INKS[run[1]])

    def image(self, rect: Rect, image_id: int, shape: float | None = None) -> None:
        """Fill `rect` with an image. One whose width over height is given is cropped to fit."""
        stretch = (shape and shape * rect.height / rect.width) or 1
        across, down = (1 - min(1, 1 / stretch)) / 2, (1 - min(1, stretch)) / 2
        self._layer.add_image(image_id, *self.corners(rect), (across, down), (1 - across, 1 - down))

    def text(
        self,
        rect: Rect,
        text: str,
        colour: int = BLACK,
        *,
        align: Literal["left", "centre", "right"] = "left",
        bold: bool = False,
        zoom: int = 1,
        underline: int | None = None,
    ) -> None:
        """Draw one line, centred between the top and bottom of `rect`, and cut off at its sides.

        `underline` is the index of a letter to underline.
        """
        spare = max(0, rect.width - self.width_of(text, bold=bold, zoom=zoom))
        indent = {"left": 0, "centre": spare // 2, "right": spare}[align]
        line = rect.centre(rect.width, LINE_HEIGHT * zoom)
        (x, y), weight = self.corners(line.moved(indent, 0))[0], self._line * zoom * bold
        with self.clipped(line.inset(0, -1)), _zoomed(zoom):
            if underline is not None:
                left, right = (imgui.calc_text_size(text[: underline + n])[0] for n in (0, 1))
                top, thick = y + round(_UNDERLINE_AT * self._scale), self._line
                self._layer.add_rect_filled(
                    (x + left, top), (x + right - thick, top + thick), colour
                )
            # Bold is each letter smeared sideways, which is how Windows made it too.
            for piece in self.printable(text) if bold else [self.printable(text)]:
                for smear in range(weight + 1):
                    self._layer.add_text((x + smear, y), colour, piece)
                x += round(imgui.calc_text_size(piece)[0]) + weight

    def paragraph(self, rect: Rect, text: str, colour: int = BLACK) -> None:
        """Draw text that wraps, from the top of `rect`."""
        font, size, corner = imgui.get_font(), imgui.get_font_size(), self.corners(rect)[0]
        with self.clipped(rect.inset(0, -1)):
            wrap = rect.width * self._scale
            self._layer.add_text(font, size, corner, colour, self.printable(text), wrap)

    def width_of(self, text: str, *, bold: bool = False, zoom: int = 1) -> int:
        with _zoomed(zoom):
            pixels = imgui.calc_text_size(self.printable(text))[0]
        return math.ceil((pixels + len(text) * self._line * zoom * bold) / self._scale)

    def height_of(self, paragraph: str, width: float) -> int:
        size = imgui.calc_text_size(self.printable(paragraph), wrap_width=width * self._scale)
        return math.ceil(size[1] / self._scale)

    @contextlib.contextmanager
    def clipped(self, rect: Rect) -> Iterator[None]:
        self._layer.push_clip_rect(*self.corners(rect), True)
        yield
        self._layer.pop_clip_rect()


@contextlib.contextmanager
def _zoomed(zoom: int) -> Iterator[None]:
    imgui.push_font(None, imgui.get_font_size() * zoom)
    yield
    imgui.pop_font()
