"""Arranging one photo, or two side by side, each in a wooden frame with its caption's plate."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from win95maze.media.photos.captions import Caption
from win95maze.media.photos.plates import Plate

_BORDER = 0.018
"""The frame's width, as a share of a photo's longer side."""
_GAP, _LINE, _BETWEEN = 0.008, 0.052, 0.03
"""The gap under a frame, a plate of one line, and the gap between frames, as shares of a screen."""
_SCREEN_SHAPE = 16 / 9
_PLATE_WIDTH = 0.94
_SMALLEST, _SMALLEST_WITH_PLATE = 512, 1024
"""A smaller photo is enlarged to this, so that the moulding and the lettering can be drawn."""

# Each band, from the outside in: its share of the frame's width, its colour, and its slope at each
# edge. A positive slope faces outwards.
_BANDS = (
    (0.10, (38, 22, 12), 1.0, 1.0),
    (0.52, (92, 54, 28), 0.9, -0.9),
    (0.13, (58, 33, 17), -0.3, -0.6),
    (0.25, (206, 164, 78), 0.8, -0.9),
)
_LIGHT = (0.55, -0.3, -0.55, 0.3)
"""How the light, from above and a little left, meets the top, right, bottom and left sides."""


class Arrangement:
    """The picture on one wall, which fits in a box. Its proportions don't depend on the box."""

    def __init__(
        self,
        sizes: Sequence[tuple[int, int]],
        captions: Sequence[Caption | None],
        box: tuple[int, int],
    ) -> None:
        # Until the scale is known, lengths are in units of the photos' height, which they share.
        self._widths = [width / height for width, height in sizes]
        self._border = _BORDER * max(1, *self._widths)
        frames = [width + 2 * self._border for width in self._widths]
        # The height of a screen that it fills. So a panorama's plate is as large as any other's.
        screen = max(1 + 2 * self._border, sum(frames) / _SCREEN_SHAPE)
        self._line = _LINE * screen
        self._plates = [
            Plate.of(caption, _PLATE_WIDTH * frame / self._line) if caption else None
            for caption, frame in zip(captions, frames, strict=True)
        ]
        self._lefts = [sum(frames[:n]) + n * _BETWEEN * screen for n in range(len(frames))]
        self._plate_top = 1 + 2 * self._border + _GAP * screen
        bottoms = [self._plate_top + self._line * each.height for each in self._plates if each]
        wide, high = self._lefts[-1] + frames[-1], max(bottoms, default=1 + 2 * self._border)
        self.shape = wide / high

        smallest = (_SMALLEST_WITH_PLATE if bottoms else _SMALLEST) / max(1, *self._widths)
        sharpest = max(smallest, *(height for _, height in sizes))
        self._scale = min(box[0] / wide, box[1] / high, sharpest)
        self.picture = Image.new("RGBA", (self._pixels(wide) or 1, self._pixels(high) or 1))
        """Premultiplied."""

    def size_of(self, number: int) -> tuple[int, int]:
        """The pixels of one photo, inside its frame."""
        frame, borders = 2 * self._border, 2 * self._pixels(self._border)
        wide, high = (self._pixels(side + frame) - borders for side in (self._widths[number], 1))
        return max(wide, 1), max(high, 1)

    def hang(self, number: int, photo: Image.Image) -> None:
        if photo.size != self.size_of(number):
            photo = photo.resize(self.size_of(number), Image.Resampling.LANCZOS)
        border = self._pixels(self._border)
        wide, high = (side + 2 * border for side in photo.size)
        left = min(self._pixels(self._lefts[number]), self.picture.width - wide)
        self.picture.paste(photo, (left + border, border))
        _draw_frame(ImageDraw.Draw(self.picture), (left, 0, left + wide - 1, high - 1), border)
        if (plate := self._plates[number]) and (line := self._line * self._scale) >= 2:
            image = plate.image(line)
            top = min(self._pixels(self._plate_top), self.picture.height - image.height)
            self.picture.paste(image, (left + (wide - image.width) // 2, top))

    def _pixels(self, length: float) -> int:
        return round(length * self._scale)


def _draw_frame(pen: ImageDraw.ImageDraw, box: tuple[int, int, int, int], border: int) -> None:
    for inset in range(border):
        colour, slope = _moulding((inset + 0.5) / border)
        left, top, right, bottom = box[0] + inset, box[1] + inset, box[2] - inset, box[3] - inset
        corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
        for side, light in enumerate(_LIGHT):
            shade = tuple(min(255, round(part * (1 + slope * light))) for part in colour)
            pen.line([corners[side], corners[(side + 1) % 4]], shade)


def _moulding(depth: float) -> tuple[tuple[int, int, int], float]:
    """The frame's colour and slope, from 0 at its outer edge to 1 at the photo."""
    for share, colour, start, end in _BANDS:
        if depth <= share:
            return colour, start + (end - start) * depth / share
        depth -= share
    raise ValueError("that is inside the frame")
