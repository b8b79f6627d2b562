"""The brass plate that hangs under a photo, with its caption engraved on it."""

from typing import Self

from PIL import Image, ImageDraw, ImageOps

from win95maze.base.fonts import mask_of, runs_of, wrapped
from win95maze.media.photos.captions import Caption

_INK, _PALE_INK = (34, 22, 8), (66, 44, 16)
_BRIGHT, _DULL, _EDGE = (240, 214, 146), (196, 158, 82), (104, 76, 30)
_MOST_TITLE_LINES = 3
# In pixels, at the size at which every plate is drawn. It is then shrunk, so its edges are smooth.
_ONE_LINE, _PITCH, _BASELINE, _END, _SPACE = 128, 88, 87, 102, 64
_TITLE_SIZE, _DATE_SIZE = 69, 54

_Engraving = tuple[Image.Image, tuple[int, int, int]]
"""The mask of some words, and their ink."""


class Plate:
    """Its lengths are in units of the height of a plate of one line."""

    def __init__(self, lines: list[list[_Engraving]]) -> None:
        self._lines = lines
        self._size = max(map(_width_of, lines)) + 2 * _END, _ONE_LINE + _PITCH * (len(lines) - 1)
        self.height = self._size[1] / _ONE_LINE

    @classmethod
    def of(cls, caption: Caption, widest: float) -> Self | None:
        """The plate of a caption, or None if there is no room or nothing to say."""
        room = round(widest * _ONE_LINE) - 2 * _END
        if room < 2 * _ONE_LINE:
            return None
        title = wrapped(caption.title, _TITLE_SIZE, room, _MOST_TITLE_LINES)
        lines = [[(mask, _INK)] for line in title if (mask := _mask(line, _TITLE_SIZE)).width]
        if 0 < (date := _mask(caption.date, _DATE_SIZE)).width <= room:
            if not lines or _width_of(lines[-1]) + _SPACE + date.width > room:
                lines.append([])
            lines[-1].append((date, _PALE_INK))
        return cls(lines) if lines else None

    def image(self, unit: float) -> Image.Image:
        """The plate as premultiplied RGBA, with so many pixels to the unit."""
        plate = _blank_plate(*self._size)
        for number, line in enumerate(self._lines):
            left = (plate.width - _width_of(line)) // 2
            for mask, ink in line:
                plate.paste((*ink, 255), (left, number * _PITCH), mask)
                left += mask.width + _SPACE
        size = round(plate.width * unit / _ONE_LINE), round(plate.height * unit / _ONE_LINE)
        plate = plate.convert("RGBa").resize(size, Image.Resampling.HAMMING)
        return Image.frombytes("RGBA", size, plate.tobytes())


def _width_of(line: list[_Engraving]) -> int:
    return sum(mask.width + _SPACE for mask, _ in line) - _SPACE


def _mask(text: str, size: int) -> Image.Image:
    return mask_of(runs_of(text, size) if text else [], _ONE_LINE, _BASELINE)


def _blank_plate(wide: int, high: int) -> Image.Image:
    """Brass with round corners, a dark edge, and a screw at each end."""
    shading = Image.linear_gradient("L").resize((wide, high))
    plate = ImageOps.colorize(shading, _BRIGHT, _DULL)
    pen, line = ImageDraw.Draw(plate), 3
    whole, corner = (0, 0, wide - 1, high - 1), _ONE_LINE // 8
    pen.rounded_rectangle(whole, corner, outline=_EDGE, width=line)
    for x in (_END / 2, wide - _END / 2):
        y, radius = high / 2, _ONE_LINE / 11
        pen.circle((x, y), radius, _DULL, _EDGE, line)
        pen.line((x - radius / 2, y + radius / 2, x + radius / 2, y - radius / 2), _EDGE, line)
    outline = Image.new("L", plate.size)
    ImageDraw.Draw(outline).rounded_rectangle(whole, corner, 255)
    plate.putalpha(outline)
    return plate
