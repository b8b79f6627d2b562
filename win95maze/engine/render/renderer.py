"""Draws a Scene into a framebuffer. One for each GL context.

A frame is first recorded, as a list of GL calls, and then played. So the screensaver can record
half a second of frames at once, which takes far less CPU time than recording each as it is due.

`View.of` finds the walls that can be seen, with `visibility.py`. The `MazePainter` draws them, with
`surfaces.py`, and then the props. The map and the clock go on top.
"""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import moderngl
from msgspec.structs import replace

from win95maze.engine.render.lens import Rectangle
from win95maze.engine.render.loading import ThemeLoader
from win95maze.engine.render.minimap import Minimap
from win95maze.engine.render.offscreen import OffscreenPass
from win95maze.engine.render.painter import MazePainter
from win95maze.engine.render.shaders import Frame
from win95maze.engine.render.view import RenderSetup, View
from win95maze.engine.sim.scene import Scene
from win95maze.engine.theme.look import Look

if TYPE_CHECKING:
    from win95maze.engine.render.clock import ClockOverlay

_RETRO_SIZE = (320, 200)
_FADE_FRAMES = 8
_SAMPLES, _FEWER_SAMPLES = 4, 2
_MOST_PIXELS_IN_FULL = 2560 * 1440
"""A larger picture is antialiased with fewer samples. They cost more there, and show less."""


class Renderer:
    def __init__(self, gl: moderngl.Context, look: Look, gpu: bool) -> None:
        """With a `gpu` we save draw calls. With a software renderer we save work on each pixel."""
        self._gl, self._look, self.gpu = gl, look, gpu
        self.scale = 1.0
        """The share of the screen's width and height at which modern lighting is drawn."""
        self._map = Minimap(gl)
        self._clock = _clock(gl, look.clock, look.brightness) if look.clock else None
        self._painter: MazePainter | None = None
        self._setup: RenderSetup | None = None
        self._loader: ThemeLoader | None = None
        self._frames_shown = _FADE_FRAMES
        """Since a theme finished loading."""
        self._offscreen: OffscreenPass | None = None

    @property
    def is_loading(self) -> bool:
        """Whether its frames are black for now, because a theme is not ready."""
        return bool(self._loader and not self._painter)

    @property
    def is_busy(self) -> bool:
        """Whether it has work that goes on only if `begin` is called for every frame."""
        return not self._painter or self._painter.is_busy or self._frames_shown < _FADE_FRAMES

    def draw(
        self,
        scene: Scene,
        target: moderngl.Framebuffer,
        area: Rectangle,
        panorama: Rectangle | None = None,
    ) -> None:
        """Fill an area of the target: with the view, or with its part of a larger `panorama`.

        That is measured from the area's corner. A look of a fixed shape or size ignores it.
        """
        self.begin(scene, target, area, panorama)
        for call in self.record(scene):
            call()

    def begin(
        self,
        scene: Scene,
        target: moderngl.Framebuffer,
        area: Rectangle,
        panorama: Rectangle | None = None,
    ) -> None:
        """Set GL up to record and play frames of this scene's round.

        The frames stay good until something else uses the context, or this is called again.
        """
        gl, look = self._gl, self._look
        self._target, self._area = target, _inside(area, look.aspect)
        self._whole_area, self._bars = area, _around(self._area, area)
        scale = self.scale if look.is_modern(look.theme_of(scene.round)) and not look.retro else 1
        size = _RETRO_SIZE if look.retro else _scaled(self._area, scale)[2:]
        # A GPU is quick at it, an export can wait, and before the first frame nothing is moving.
        at_once = self.gpu or not (look.is_live and self._setup)
        self._setup = setup = RenderSetup.of(scene, look, size, self.gpu, self._setup)
        if panorama and not (look.aspect or look.retro):
            self._setup = setup = setup.within(_scaled(panorama, scale))
        self._load(scene, setup, at_once)
        is_smoothed = self.gpu and "MODERN" in setup.features and scale == 1
        self._prepare_offscreen(size, _samples_for(size) if is_smoothed else 0, scale < 1)

        if self._painter:
            self._painter.begin(scene, setup, at_once)
        target.viewport = self._area
        target.use()
        gl.enable_only(moderngl.NOTHING)
        gl.depth_func = "<="
        gl.blend_func = (moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA)

    def record(self, scene: Scene) -> Frame:
        """The GL calls that draw a scene."""
        assert self._setup, "begin comes first"
        if not self._painter:
            return [partial(self._target.clear, alpha=1.0, viewport=self._whole_area)]
        if self._frames_shown < _FADE_FRAMES:
            scene = replace(scene, brightness=scene.brightness * self._frames_shown / _FADE_FRAMES)
        view, target = View.of(scene, self._setup), self._target
        frame: Frame = [partial(target.clear, alpha=1.0, viewport=bar) for bar in self._bars]
        if self._offscreen:
            frame.append(self._offscreen.framebuffer.use)
            self._painter.record(frame, scene, view, self._offscreen.framebuffer)
            frame.append(partial(self._offscreen.stretch_over, target))
        else:
            self._painter.record(frame, scene, view, target)
        if scene.map:  # At the screen's own resolution, even over 320×200.
            frame.append(partial(self._gl.enable_only, moderngl.BLEND))
            self._map.record(frame, scene, scene.map, self._area[2:], view.brightness)
            frame.append(partial(self._gl.enable_only, moderngl.NOTHING))
        if self._clock:
            is_tour = bool(scene.photos and scene.photos.stops)
            frame.append(partial(self._clock.draw, target, self._area, scene.dimming, is_tour))
        return frame

    def load_photos(self) -> bool:
        """Go on loading the last frame's photos, and say whether it would now look different."""
        return bool(self._painter and self._painter.pictures.load_photos())

    def release(self) -> None:
        for part in (self._loader, self._map, self._clock, self._offscreen):
            if part:
                part.release()

    def _load(self, scene: Scene, setup: RenderSetup, at_once: bool) -> None:
        """Load the round's theme: `at_once`, or else a little more of it."""
        if not self._loader or self._loader.theme is not setup.theme:
            if self._loader:
                self._loader.release()
            self._loader, self._painter = ThemeLoader(self._gl, setup, self.gpu), None
            if not at_once:  # Freeing the last one was enough for this frame.
                return
        if self._painter:
            self._frames_shown += 1
        elif at_once:
            self._painter = self._loader.load(scene, setup, self._target)
        else:
            self._painter, self._frames_shown = self._loader.go_on(scene, setup, self._target), 0

    def _prepare_offscreen(self, size: tuple[int, int], samples: int, is_scaled: bool) -> None:
        old = self._offscreen
        if old and (old.size, old.samples, old.blends) != (size, samples, is_scaled):
            old.release()
            self._offscreen = None
        if not self._offscreen and (samples or is_scaled or self._look.retro):
            self._offscreen = OffscreenPass(self._gl, size, samples, is_scaled)


def _scaled(area: Rectangle, scale: float) -> Rectangle:
    if scale == 1:
        return area
    left, bottom, width, height = (round(each * scale) for each in area)
    return left, bottom, max(width, 1), max(height, 1)


def _samples_for(size: tuple[int, int]) -> int:
    return _SAMPLES if size[0] * size[1] <= _MOST_PIXELS_IN_FULL else _FEWER_SAMPLES


def _clock(gl: moderngl.Context, now: Callable[[], float], brightness: float) -> "ClockOverlay":
    from win95maze.engine.render.clock import ClockOverlay  # Fonts take megabytes of memory.

    return ClockOverlay(gl, now, brightness)


def _inside(area: Rectangle, aspect: float | None) -> Rectangle:
    """The largest rectangle of this shape in the middle of an area."""
    if aspect is None:
        return area
    left, bottom, width, height = area
    wide, high = min(width, round(height * aspect)), min(height, round(width / aspect))
    return left + (width - wide) // 2, bottom + (height - high) // 2, wide, high


def _around(inner: Rectangle, outer: Rectangle) -> list[Rectangle]:
    """The bars that are left of `outer`, beside `inner` or above and below it."""
    (x, y, wide, high), (left, bottom, width, height) = inner, outer
    bars = [
        (left, bottom, x - left, height),
        (x + wide, bottom, left + width - x - wide, height),
        (left, bottom, width, y - bottom),
        (left, y + high, width, bottom + height - y - high),
    ]
    return [bar for bar in bars if bar[2] and bar[3]]
