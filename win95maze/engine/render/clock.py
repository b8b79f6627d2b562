"""`--clock`: the time in a little 1995 window, which drifts so that nothing burns in."""

import re
import time
from collections.abc import Callable

import moderngl
from PIL import Image, ImageDraw

from win95maze.base.date_locale import use_date_locale
from win95maze.engine.render.lens import CLOCK_CORNER, Rectangle
from win95maze.engine.render.overlay import (
    LINE,
    TITLE_BAR,
    Overlay,
    bevel,
    lettering,
    pixels_a_dot,
    window_image,
)

_GREEN = "#20ff20"
_DRIFT_SECONDS = 1200
_ROOM_TO_DRIFT = 0.07
"""The share of its corner that the clock leaves free."""


class ClockOverlay:
    def __init__(self, gl: moderngl.Context, now: Callable[[], float], brightness: float) -> None:
        use_date_locale()
        self._overlay, self._now, self._brightness = Overlay(gl), now, min(brightness, 1)

    def draw(
        self, target: moderngl.Framebuffer, area: Rectangle, dimming: float, in_corner: bool
    ) -> None:
        """On a tour it stays `in_corner`, which the lens keeps clear of the photo."""
        now, (left, bottom, width, height) = self._now(), area
        dots_wide, dots_high = self._overlay.paint(
            now // 60, self._brightness * dimming, lambda: clock_image(*words_for(now))
        )
        scale = min(pixels_a_dot(width, height), width / dots_wide / 2)
        if in_corner:
            now = now // 60 * 60  # So that a still picture need not be drawn again for it.
            room_wide, room_high = (share * min(width, height) for share in CLOCK_CORNER)
            fitting = (1 - _ROOM_TO_DRIFT) * min(room_wide / dots_wide, room_high / dots_high)
            scale = min(scale, fitting)
        wide, high = round(dots_wide * scale), round(dots_high * scale)
        # To and fro along the right side, since the map has the left.
        across, up = (abs(trips * now / _DRIFT_SECONDS % 2 - 1) for trips in (6, 4))
        x, y = width - wide * (1 + across / 3), up * (height - high)
        if in_corner:
            x, y = width - wide - across * (room_wide - wide), up * (room_high - high)
            y = y if now // _DRIFT_SECONDS % 2 else height - high - y
        self._overlay.draw(target, (left + round(x), bottom + round(y), wide, high))

    def release(self) -> None:
        self._overlay.release()


def words_for(moment: float) -> tuple[str, str]:
    """The date and the time in the user's own format, less the seconds."""
    last_second = time.localtime(moment // 60 * 60 + 59)
    clock = re.sub(r"(.*\d\D*?)[:.\s]?59[秒초]?", r"\1", time.strftime("%X", last_second), count=1)
    return time.strftime("%x", last_second), " ".join(clock.split())


def clock_image(date: str, clock: str) -> Image.Image:
    title, digits = lettering(date), lettering(clock, 2 * LINE)
    width = max(title.width + 10, digits.width + 20, 84)
    image = window_image(title, width, 54)
    pen = ImageDraw.Draw(image)
    pen.rectangle((4, TITLE_BAR + 1, width - 5, 49), "black")
    bevel(pen, (3, TITLE_BAR, width - 4, 50), ("grey", "white"))
    image.paste(_GREEN, ((width - digits.width) // 2 + 1, TITLE_BAR), digits)
    return image
