"""Little 1995 windows over the view, such as the clock: painting one, and putting it on screen."""

import functools
from collections.abc import Callable

import moderngl
from PIL import Image, ImageDraw, ImageFont

from win95maze.base.fonts import broken, mask_of, runs_of, wrapped
from win95maze.base.identity import FONT_FILE
from win95maze.engine.render.lens import Rectangle
from win95maze.engine.render.shaders import Shader
from win95maze.engine.render.textures import unfiltered

LINE = 14
"""The height of the usual lettering, in dots."""
TITLE_BAR = 20
GREY, _NAVY = "#c0c0c0", "#000080"
_LAST_LETTER = "\u017f"
_PIXELS_A_DOT = 400
"""Each dot is a pixel larger for every so many of the screen's shorter side."""


class Overlay:
    """One image over the view. It is painted again only when it has changed."""

    def __init__(self, gl: moderngl.Context) -> None:
        self._gl, self._shader = gl, Shader(gl, "stretch", BLENDS=False)
        self._painted: tuple[object, moderngl.Texture] | None = None

    def paint(
        self, version: object, brightness: float, image: Callable[[], Image.Image]
    ) -> tuple[int, int]:
        """Bring the image up to a version, and give its size in dots."""
        brightness = round(brightness, 2)
        if not self._painted or self._painted[0] != (version, brightness):
            if self._painted:
                self._painted[1].release()
            dimmed = image().point(lambda level: level * brightness)
            flipped = dimmed.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
            self._painted = (version, brightness), unfiltered(self._gl, flipped)
        return self._painted[1].size

    def draw(self, target: moderngl.Framebuffer, place: Rectangle) -> None:
        assert self._painted, "paint comes first"
        whole, target.viewport = target.viewport, place
        self._painted[1].use()
        self._shader.vertices.render(moderngl.TRIANGLES, 3)
        target.viewport = whole

    def release(self) -> None:
        self._shader.release()
        if self._painted:
            self._painted[1].release()


def pixels_a_dot(width: int, height: int) -> int:
    """How large the dots are on a screen of this size."""
    return 1 + min(width, height) // _PIXELS_A_DOT


def window_image(title: Image.Image, width: int, height: int) -> Image.Image:
    """An empty window, with the mask of its title."""
    image = Image.new("RGB", (width, height), GREY)
    pen = ImageDraw.Draw(image)
    bevel(pen, (0, 0, width - 1, height - 1), (GREY, "black"), ("white", "grey"))
    pen.rectangle((3, 3, width - 4, TITLE_BAR - 2), _NAVY)
    image.paste("white", (4, 3), title)
    return image


def lettering(text: str, size: int = LINE) -> Image.Image:
    """A text's mask: in the dialogs' typeface, or the system's for another alphabet."""
    if _is_latin(text):
        return mask_of([(text, _own_font(size))], size + 2, size * 6 // 7, "1")
    return mask_of(runs_of(text, size * 6 // 7), size + 2, size * 6 // 7)  # Unsmoothed, it clots.


def lines_of(text: str, room: int, most_lines: int) -> list[str]:
    """A text in lines whose usual lettering is no wider than `room`."""
    if _is_latin(text):
        return broken(text, _own_font(LINE).getlength, room, most_lines)
    # A line that has only Latin letters may be a little wider than it was measured to be.
    return wrapped(text, LINE * 6 // 7, 0.85 * room, most_lines)


def bevel(pen: ImageDraw.ImageDraw, box: tuple[int, ...], *rings: tuple[str, str]) -> None:
    """Each ring, from the outside in, has a colour for its top and left and one for the rest."""
    for inset, (light, dark) in enumerate(rings):
        left, top, right, bottom = box[0] + inset, box[1] + inset, box[2] - inset, box[3] - inset
        pen.line([(left, bottom), (left, top), (right, top)], light)
        pen.line([(left, bottom), (right, bottom), (right, top)], dark)


def _is_latin(text: str) -> bool:
    return max(text.replace("…", ""), default="") <= _LAST_LETTER


@functools.cache
def _own_font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONT_FILE, size)
