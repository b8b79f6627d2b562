"""The brass plate that hangs under a photo, with its caption engraved on one line."""

from PIL import Image, ImageDraw, ImageOps

from win95maze.base.fonts import mask_of, runs_of
from win95maze.media.photos.captions import Caption

_INK, _PALE_INK = (34, 22, 8), (66, 44, 16)
_BRIGHT, _DULL, _EDGE = (240, 214, 146), (196, 158, 82), (104, 76, 30)
_DRAWN_HEIGHT = 128
"""It is drawn at this height or more and then shrunk, so that its edges are smooth."""
# Shares of the plate's height.
_TITLE_SIZE, _SMALLEST_TITLE, _DATE_SIZE = 0.54, 0.4, 0.42
_BASELINE, _END, _SPACE = 0.68, 0.8, 0.5


def plate_of(caption: Caption, widest: int, height: int) -> Image.Image | None:
    """The plate as premultiplied RGBA, or None if there is no room or nothing to say."""
    if height < 2 or widest < 4 * height:
        return None
    high = max(height, _DRAWN_HEIGHT)
    room, space = round(widest * high / height - 2 * _END * high), round(_SPACE * high)
    date = _text_mask(caption.date, high, _DATE_SIZE)
    if date.width > room / 2:
        date = _text_mask("", high, _DATE_SIZE)
    title = _title_mask(caption.title, high, room - (date.width + space if date.width else 0))
    parts = [(mask, ink) for mask, ink in ((title, _INK), (date, _PALE_INK)) if mask.width]
    if not parts:
        return None
    left = round(_END * high)
    plate = _blank_plate(sum(mask.width + space for mask, _ in parts) - space + 2 * left, high)
    for mask, ink in parts:
        plate.paste((*ink, 255), (left, 0), mask)
        left += mask.width + space
    size = round(plate.width * height / high), height
    plate = plate.convert("RGBa").resize(size, Image.Resampling.HAMMING)
    return Image.frombytes("RGBA", size, plate.tobytes())


def _title_mask(title: str, high: int, room: int) -> Image.Image:
    """A title's mask, made smaller and then cut short until it fits."""
    mask = _text_mask(title, high, _TITLE_SIZE)
    if mask.width > room:
        size = max(_SMALLEST_TITLE, 0.97 * _TITLE_SIZE * room / mask.width)
        mask = _text_mask(title, high, size)
        while mask.width > room and title:
            title = title[: min(len(title) - 1, len(title) * room // mask.width)].rstrip()
            mask = _text_mask(f"{title}…", high, size)
    return mask


def _text_mask(text: str, high: int, size: float) -> Image.Image:
    """A text's mask, as high as the plate and as wide as it needs."""
    return mask_of(runs_of(text, round(size * high)) if text else [], high, round(_BASELINE * high))


def _blank_plate(wide: int, high: int) -> Image.Image:
    """Brass with round corners, a dark edge, and a screw at each end."""
    shading = Image.linear_gradient("L").resize((wide, high))
    plate = ImageOps.colorize(shading, _BRIGHT, _DULL)
    pen, line = ImageDraw.Draw(plate), max(1, high // 40)
    whole, corner = (0, 0, wide - 1, high - 1), high // 8
    pen.rounded_rectangle(whole, corner, outline=_EDGE, width=line)
    for x in (0.4 * high, wide - 0.4 * high):
        y, radius = high / 2, high / 11
        pen.circle((x, y), radius, _DULL, _EDGE, line)
        pen.line((x - radius / 2, y + radius / 2, x + radius / 2, y - radius / 2), _EDGE, line)
    outline = Image.new("L", plate.size)
    ImageDraw.Draw(outline).rounded_rectangle(whole, corner, 255)
    plate.putalpha(outline)
    return plate
