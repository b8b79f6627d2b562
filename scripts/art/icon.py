"""The program's icon: a brick corridor on a 1995 monitor, as 32×32 pixel art."""

from PIL import Image, ImageDraw

_ZOOM = 8
_VIEW = (24, 18)
_SMILEY = ".yyyy. ybyyby yyyyyy ybyyby yybbyy .yyyy."
_INKS = {"y": "#ffe800", "b": "#0018d0"}


def icon() -> Image.Image:
    picture = Image.new("RGBA", (32, 32))
    pen = ImageDraw.Draw(picture)
    for box in ((11, 24, 20, 29), (6, 28, 25, 31), (0, 1, 31, 26)):  # Neck, foot and case.
        left, top, right, bottom = box
        pen.rectangle(box, "#c0c0c0", "#000000")
        pen.line((left + 1, bottom - 1, right - 1, bottom - 1, right - 1, top + 1), "#808080")
        pen.line((left + 1, bottom - 2, left + 1, top + 1, right - 2, top + 1), "#ffffff")
    pen.rectangle((3, 4, 28, 23), "#000000")
    pen.line((25, 24, 26, 24), "#00c000")
    for y in range(_VIEW[1]):
        for x in range(_VIEW[0]):
            pen.point((4 + x, 5 + y), _corridor(x + 0.5 - _VIEW[0] / 2, y + 0.5 - _VIEW[1] / 2))
    for y, row in enumerate(_SMILEY.split()):
        for x, dot in enumerate(row):
            if dot in _INKS:
                pen.point((13 + x, 11 + y), _INKS[dot])
    return picture.resize((32 * _ZOOM, 32 * _ZOOM), Image.Resampling.NEAREST)


def _corridor(x: float, y: float) -> str:
    """The colour this far from the middle of the view."""
    if max(abs(x), abs(y)) < 4:
        return "#600808"
    if abs(y) > abs(x):
        return "#c8862c" if y > 0 else "#d8d8d8"
    course = y / abs(x)
    joint = abs(x) in ((6.5, 10.5) if abs(course) < 1 / 3 else (8.5,))
    mortar = joint or abs(abs(y) - abs(x) / 3) <= 0.5
    return "#e8c8c0" if mortar else "#b81410"
