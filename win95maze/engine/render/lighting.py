"""Modern lighting's part in a frame: the light maps that follow the camera, and their uniforms."""

import math
import struct
from collections.abc import Iterator
from functools import partial

import moderngl

from win95maze.engine.render.baking import Baker
from win95maze.engine.render.light_map import Coverage, LightMap, square_round
from win95maze.engine.render.shaders import Frame
from win95maze.engine.render.view import RenderSetup, View
from win95maze.engine.sim.scene import Scene
from win95maze.engine.theme.look import Look

_BLOCK = struct.Struct("3f f 3f f 3f f 3f f 3f f 2f 2f 2f f 4x")  # As in `light.glsl`.
_FADE_FRAMES = 8
_LOW_WALLS = 0.4
"""About how high the walls are in a game that is seen from above, as a share of their height."""
_THICKEST_HAZE = 0.3
_LEAST_FOR_GAMES = 0.7


class Lighting:
    def __init__(self, gl: moderngl.Context, look: Look) -> None:
        self._gl, self._baker = gl, Baker(gl, look)
        self._block = gl.buffer(reserve=_BLOCK.size, dynamic=True)
        self._shown: LightMap | None = None
        self._spare: LightMap | None = None
        """The one that is being baked, or else the last one, in case the camera goes back."""
        self._steps: Iterator[None] | None = None
        self._age = 0
        """The frames since this maze's first map was ready."""

    @property
    def is_ready(self) -> bool:
        return self._shown is not None

    @property
    def is_busy(self) -> bool:
        """Whether a map is being baked."""
        return self._steps is not None

    def begin(self, scene: Scene, setup: RenderSetup, at_once: bool) -> None:
        """Bring the light map up to date: `at_once`, or else by one small step."""
        wanted = _coverage_for(scene, setup)
        if self._shown and self._shown.coverage.fittings is not wanted.fittings:
            self._age = 0
            self._release_maps()
        if not (self._steps or _covers(self._shown, wanted)):
            if not _covers(self._spare, wanted):
                self._release_spare()
                self._spare = LightMap(self._gl, wanted)
            assert self._spare
            self._steps = iter(()) if self._spare.is_baked else self._baker.steps(self._spare)
        # In mid-walk even a GPU goes by steps, since finding what each lantern sees is slow.
        is_mid_walk = self._shown is not None and setup.look.is_live
        if self._steps and not _advance(self._steps, at_once and not is_mid_walk):
            self._shown, self._spare, self._steps = self._spare, self._shown, None
            if wanted.has_whole_maze:  # Then the camera never goes back to the last.
                self._release_spare()
        if self._shown:
            self._age = _FADE_FRAMES if at_once else min(self._age + 1, _FADE_FRAMES)
        if light_map := self._shown or self._spare:
            light_map.use()
        self._block.bind_to_uniform_block(1)

    def record(self, frame: Frame, scene: Scene, view: View) -> None:
        theme, daylight = view.setup.theme, view.setup.daylight
        light_map = self._shown or self._spare
        assert light_map, "begin comes first"
        coverage, (x, eye_height, y) = light_map.coverage, scene.camera.position
        # Walls that are down cast no shadows, and hold no lanterns.
        baked = min(2 * scene.height, 1) * self._age / _FADE_FRAMES
        if daylight:
            towards_light, direct = daylight.towards_light, daylight.direct
            ambient, bounce, fog = daylight.sky, daylight.bounce, daylight.haze
        else:
            towards_light, direct, fog = (0.0, 1.0, 0.0), (0.0, 0.0, 0.0), theme.fog
            red, green, blue = (part * theme.ambient for part in theme.ambient_colour)
            ambient = bounce = (0.0, 0.0, 0.0) if theme.lamp else (red, green, blue)
        if view.setup.overhead and (daylight or not theme.lamp):  # A player must see the way.
            red, green, blue = (max(part, _LEAST_FOR_GAMES) for part in ambient)
            ambient = red, green, blue
        # Mist lies low, so there is less of it in the way from above.
        haze = _THICKEST_HAZE * theme.haze / (1 + 1.5 * max(eye_height - 0.5, 0))
        lit = baked * (daylight.night if daylight else 1.0)
        flames = [lit * (1 + theme.flicker * _flicker(scene.phase, group)) for group in (0, 1)]
        # fmt: off
        values = _BLOCK.pack(
            *towards_light, baked,
            *direct, haze,
            *ambient, view.sees_over_walls,
            *bounce, scene.phase,
            *fog, bool(self._shown),
            *flames, x - coverage.west, y - coverage.north,
            coverage.cells, coverage.texels, daylight.night if daylight else 0.0,
        )
        # fmt: on
        frame.append(partial(self._block.write, values))

    def release(self) -> None:
        self._release_maps()
        self._baker.release()
        self._block.release()

    def _release_maps(self) -> None:
        if self._shown:
            self._shown.release()
        self._shown = None
        self._release_spare()

    def _release_spare(self) -> None:
        self._steps = None
        if self._spare:
            self._spare.release()
        self._spare = None


def _coverage_for(scene: Scene, setup: RenderSetup) -> Coverage:
    assert setup.fittings
    daylight, square = setup.daylight, square_round(scene.maze, scene.pose.x, scene.pose.y)
    height = setup.theme.wall_height * (_LOW_WALLS if setup.overhead else 1)
    if not daylight:
        return Coverage(setup.fittings, *square, height, None, has_lights=True)
    return Coverage(setup.fittings, *square, height, daylight.towards_light, daylight.night > 0)


def _covers(light_map: LightMap | None, wanted: Coverage) -> bool:
    return light_map is not None and light_map.coverage == wanted


def _advance(steps: Iterator[None], at_once: bool) -> bool:
    """Take one step, or all of them, and say whether there may be more."""
    return any(not at_once for _ in steps)


def _flicker(phase: float, group: int) -> float:
    """From -1 to 1. Each wave goes round a whole number of times, so that a loop has no seam."""
    waves = ((0.45, 7 + 2 * group), (0.35, 19 + 4 * group), (0.2, 43 - 6 * group))
    return 0.25 * sum(size * math.sin(math.tau * phase * rate + rate) for size, rate in waves)
