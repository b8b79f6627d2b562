"""Medals, drawn a pixel at a time in a few colours, as icons were in 1995."""

import math

from PIL import Image, ImageDraw

from win95maze.modes.games.medals import Medal
from win95maze.ui.gui import Gui
from win95maze.ui.rect import Rect

_METALS: dict[Medal, tuple[str, str, str, str, str]] = {
    "gold": ("#ffffe0", "#ffec50", "#f4c000", "#c08400", "#704400"),
    "silver": ("#ffffff", "#eceff4", "#c0c6d0", "#8890a0", "#484c5c"),
    "bronze": ("#ffe0b8", "#eca060", "#c87430", "#944c18", "#50240c"),
}
"""Each metal's shades, from the lightest to the darkest."""
_RIBBONS: dict[Medal, str] = {"gold": "#e00000", "silver": "#1040e0", "bronze": "#009030"}
_LISTED_WIDTH = 13


def medal(gui: Gui, rect: Rect, which: Medal, width: int) -> None:
    """Centre a medal on its ribbon, which makes it two fifths taller than it is wide."""
    image = gui.cached_image(f"{which} {width}", lambda: _on_ribbon(which, width))
    gui.canvas.image(rect.centre(width, _height_of(width)), image)


def small_medal(gui: Gui, which: Medal) -> int:
    """The image of a medal with no ribbon, for a row of a list."""
    return gui.cached_image(which, lambda: _disc(which, _LISTED_WIDTH))


def _height_of(width: int) -> int:
    return width * 7 // 5


def _on_ribbon(which: Medal, width: int) -> Image.Image:
    image = Image.new("RGBA", (width, _height_of(width)))
    pen, band, drop = ImageDraw.Draw(image), width // 3, image.height - width + width // 6
    middle = (width - band) // 2
    for top in (width - band - 2, 1):
        ends = [(top, 0), (top + band, 0), (middle + band, drop), (middle, drop)]
        pen.polygon(ends, _RIBBONS[which], "black")
        pen.line([(top + band // 2, 1), (middle + band // 2, drop)], "white", max(1, band // 4))
    image.alpha_composite(_disc(which, width), (0, image.height - width))
    return image


def _disc(which: Medal, width: int) -> Image.Image:
    inks, image = _METALS[which], Image.new("RGBA", (width, width))
    pen, centre, radius = ImageDraw.Draw(image), (width - 1) / 2, width / 2
    rim = max(1.2, width / 11)
    for y in range(width):
        for x in range(width):
            depth = radius - math.hypot(x - centre, y - centre)
            shade = (x + y - 2 * centre) / radius / math.sqrt(2)  # The light is at the top left.
            tone = 2 + shade * 1.4 + (0.25 if (x + y) % 2 else -0.25)
            if depth < 1 + rim:
                tone = 1.7 + 2 * shade
            elif depth < 2 + rim and width > _LISTED_WIDTH:
                tone = 2.8 - 2.5 * shade
            if depth > 0:
                pen.point((x, y), "black" if depth < 1 else inks[max(0, min(round(tone), 4))])
    if width > _LISTED_WIDTH:
        _star(pen, centre, radius - rim - 3, inks)
    return image


def _star(pen: ImageDraw.ImageDraw, centre: float, reach: float, inks: tuple[str, ...]) -> None:
    corners = []
    for number in range(10):
        length, angle = reach * (0.42 if number % 2 else 1), number * math.pi / 5
        corners.append((centre + length * math.sin(angle), centre - length * math.cos(angle)))
    corners = [(round(x), round(y)) for x, y in corners]
    pen.polygon([(x + 1, y + 1) for x, y in corners], inks[4])
    for number, corner in enumerate(corners):
        pen.polygon([(centre, centre), corners[number - 1], corner], inks[number % 2])
