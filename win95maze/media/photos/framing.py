"""Drawing a wooden frame round a photo, with room under it for the caption's plate."""

import msgspec
from PIL import Image, ImageDraw

_BORDER = 0.025
"""The frame's width, as a share of the photo's longer side."""
_GAP, _PLATE = 0.012, 0.058
"""The heights of the gap under the frame and of the plate, as shares of the whole height."""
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


class Layout(msgspec.Struct, frozen=True):
    """The sizes of a framed photo's parts, in pixels."""

    whole: tuple[int, int]
    photo: tuple[int, int]
    border: int
    plate_height: int
    shape: float
    """The width over the height, before any rounding."""


def layout_of(size: tuple[int, int], box: tuple[int, int], plate: bool) -> Layout:
    """The layout for a photo of this size. Its proportions don't depend on the box."""
    border, below = _BORDER * max(size), _GAP + _PLATE if plate else 0
    wide, high = size[0] + 2 * border, (size[1] + 2 * border) / (1 - below)
    smallest = _SMALLEST_WITH_PLATE if plate else _SMALLEST
    scale = min(box[0] / wide, box[1] / high, max(1, smallest / max(size)))
    width, height = max(1, round(wide * scale)), max(1, round(high * scale))
    edge = round(border * scale)
    photo = max(1, width - 2 * edge), max(1, height - round(height * below) - 2 * edge)
    return Layout((width, height), photo, edge, round(height * _PLATE) if plate else 0, wide / high)


def framed(photo: Image.Image, layout: Layout, plate: Image.Image | None = None) -> Image.Image:
    """The photo, its frame and its plate as one image. It and `plate` are premultiplied RGBA."""
    if photo.size != layout.photo:
        photo = photo.resize(layout.photo, Image.Resampling.LANCZOS)
    picture = Image.new("RGBA", layout.whole)
    picture.paste(photo, (layout.border, layout.border))
    pen = ImageDraw.Draw(picture)
    for inset in range(layout.border):
        colour, slope = _moulding((inset + 0.5) / layout.border)
        right, bottom = (side + 2 * layout.border - 1 - inset for side in photo.size)
        corners = [(inset, inset), (right, inset), (right, bottom), (inset, bottom)]
        for side, light in enumerate(_LIGHT):
            shade = tuple(min(255, round(part * (1 + slope * light))) for part in colour)
            pen.line([corners[side], corners[(side + 1) % 4]], shade)
    if plate:
        picture.paste(plate, ((picture.width - plate.width) // 2, picture.height - plate.height))
    return picture


def _moulding(depth: float) -> tuple[tuple[int, int, int], float]:
    """The frame's colour and slope, from 0 at its outer edge to 1 at the photo."""
    for share, colour, start, end in _BANDS:
        if depth <= share:
            return colour, start + (end - start) * depth / share
        depth -= share
    raise ValueError("that is inside the frame")
