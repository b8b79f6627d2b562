"""A walnut frame with a gilt lip and a cream mount, drawn round a photo."""

from PIL import Image, ImageDraw

# Each band, from the outside in: its width in thousandths of the picture's longer side, its
# colour, and its slope at each edge. A positive slope faces outwards.
_BANDS = (
    (4, (38, 22, 12), 1.0, 1.0),
    (24, (92, 54, 28), 0.9, -0.9),
    (8, (58, 33, 17), -0.3, -0.6),
    (9, (206, 164, 78), 0.8, -0.9),
    (30, (238, 231, 213), 0.0, 0.0),
    (4, (226, 219, 200), -0.45, -0.45),
)
_LIGHT = (0.55, -0.3, -0.55, 0.3)
"""How the light, from above and a little left, meets the top, right, bottom and left sides."""
_SMALLEST = 512


def framed(photo: Image.Image, longest: int) -> Image.Image:
    """The whole photo, in its own proportions, in a frame with no side over `longest`."""
    outer = min(longest, max(_SMALLEST, *photo.size))
    rings = [
        (colour, start + (end - start) * (step + 0.5) / width)
        for thousandths, colour, start, end in _BANDS
        for width in [max(1, round(outer * thousandths / 1000))]
        for step in range(width)
    ]
    border = len(rings)
    scale = (outer - 2 * border) / max(photo.size)
    width, height = (max(1, round(side * scale)) for side in photo.size)
    picture = Image.new("RGB", (width + 2 * border, height + 2 * border))
    picture.paste(photo.resize((width, height), Image.Resampling.LANCZOS), (border, border))
    pen = ImageDraw.Draw(picture)
    for inset, (colour, slope) in enumerate(rings):
        right, bottom = picture.width - 1 - inset, picture.height - 1 - inset
        corners = [(inset, inset), (right, inset), (right, bottom), (inset, bottom)]
        for side, light in enumerate(_LIGHT):
            shade = tuple(min(255, round(part * (1 + slope * light))) for part in colour)
            pen.line([corners[side], corners[(side + 1) % 4]], shade)
    return picture
