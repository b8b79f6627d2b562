"""`--clock`: the time in a little 1995 window, which drifts so that nothing burns in."""

import re
import time
from collections.abc import Callable

import moderngl
from PIL import Image, ImageDraw, ImageFont

from win95maze.base.date_locale import use_date_locale
from win95maze.base.fonts import mask_of, runs_of
from win95maze.base.identity import FONT_FILE
from win95maze.engine.render.lens import Rectangle
from win95maze.engine.render.shaders import Shader
from win95maze.engine.render.textures import unfiltered

_LINE = 14
_LAST_LETTER = "\u017f"
_GREY, _NAVY, _GREEN = "#c0c0c0", "#000080", "#20ff20"
_PIXELS_A_DOT = 400
"""Each of the clock's dots is a pixel larger for every so many of the screen's shorter side."""
_DRIFT_SECONDS = 1200


class ClockOverlay:
    def __init__(self, gl: moderngl.Context, now: Callable[[], float], brightness: float) -> None:
        use_date_locale()
        self._gl, self._now, self._brightness = gl, now, min(brightness, 1)
        self._shader = Shader(gl, "stretch")
        self._drawn: tuple[object, moderngl.Texture] | None = None

    def draw(self, target: moderngl.Framebuffer, area: Rectangle, dimming: float) -> None:
        now, brightness = self._now(), round(self._brightness * dimming, 2)
        if not self._drawn or self._drawn[0] != (now // 60, brightness):
            if self._drawn:
                self._drawn[1].release()
            image = window_image(*words_for(now)).point(lambda level: level * brightness)
            flipped = image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
            self._drawn = (now // 60, brightness), unfiltered(self._gl, flipped)
        texture, (left, bottom, width, height) = self._drawn[1], area
        scale = min(1 + min(width, height) // _PIXELS_A_DOT, width / texture.width / 2)
        wide, high = round(texture.width * scale), round(texture.height * scale)
        # To and fro along the right side, since the map has the left.
        across, up = (abs(trips * now / _DRIFT_SECONDS % 2 - 1) for trips in (6, 4))
        x, y = width - wide * (1 + across / 3), up * (height - high)
        target.viewport = left + round(x), bottom + round(y), wide, high
        texture.use()
        self._shader.vertices.render(moderngl.TRIANGLES, 3)
        target.viewport = area

    def release(self) -> None:
        self._shader.release()
        if self._drawn:
            self._drawn[1].release()


def words_for(moment: float) -> tuple[str, str]:
    """The date and the time in the user's own format, less the seconds."""
    last_second = time.localtime(moment // 60 * 60 + 59)
    clock = re.sub(r"(.*\d\D*?)[:.\s]?59[秒초]?", r"\1", time.strftime("%X", last_second), count=1)
    return time.strftime("%x", last_second), " ".join(clock.split())


def window_image(date: str, clock: str) -> Image.Image:
    title, digits = _lettering(date, _LINE), _lettering(clock, 2 * _LINE)
    width = max(title.width + 10, digits.width + 20, 84)
    image = Image.new("RGB", (width, 54), _GREY)
    pen = ImageDraw.Draw(image)
    _bevel(pen, (0, 0, width - 1, 53), (_GREY, "black"), ("white", "grey"))
    pen.rectangle((3, 3, width - 4, 18), _NAVY)
    image.paste("white", (4, 3), title)
    pen.rectangle((4, 21, width - 5, 49), "black")
    _bevel(pen, (3, 20, width - 4, 50), ("grey", "white"))
    image.paste(_GREEN, ((width - digits.width) // 2 + 1, 20), digits)
    return image


def _lettering(text: str, size: int) -> Image.Image:
    """A text's mask: in the dialogs' typeface, or the system's for another alphabet."""
    is_latin = max(text, default="") <= _LAST_LETTER
    runs = (
        [(text, ImageFont.truetype(FONT_FILE, size))] if is_latin else runs_of(text, size * 6 // 7)
    )
    return mask_of(runs, size + 2, size * 6 // 7, "1")


def _bevel(pen: ImageDraw.ImageDraw, box: tuple[int, ...], *rings: tuple[str, str]) -> None:
    """Each ring, from the outside in, has a colour for its top and left and one for the rest."""
    for inset, (light, dark) in enumerate(rings):
        left, top, right, bottom = box[0] + inset, box[1] + inset, box[2] - inset, box[3] - inset
        pen.line([(left, bottom), (left, top), (right, top)], light)
        pen.line([(left, bottom), (right, bottom), (right, top)], dark)
