"""The sky, with its clouds, sun, moon and stars. It is drawn first, and the walls go over it."""

from functools import partial

import moderngl

from win95maze.engine.render.materials import Materials
from win95maze.engine.render.shaders import SKY_UNITS, Frame, Instances, Shader
from win95maze.engine.render.skyline import wall_top
from win95maze.engine.render.surfaces import packed
from win95maze.engine.render.view import RenderSetup, View
from win95maze.engine.sim.scene import Scene
from win95maze.engine.theme.daylight import MOONLIT_BELOW, Daylight, mixed
from win95maze.engine.theme.theme import Theme

_FAR = 1000.0
_ALL_ROUND = [
    (-_FAR, -_FAR, _FAR, -_FAR),
    (_FAR, -_FAR, _FAR, _FAR),
    (_FAR, _FAR, -_FAR, _FAR),
    (-_FAR, _FAR, -_FAR, -_FAR),
]
_OVERLAP = 0.005
"""The sky reaches this far down behind the walls, so that no crack opens between them."""
_STARS = 3000
_WIND = (0.0026, 0.001)
"""In widths of the clouds' image a second, east and south."""
_CLOUDSCAPES = (0.618, 0.414)
"""How far apart in that image two mazes' skies are. These steps are slow to come round again."""


class Sky:
    def __init__(self, gl: moderngl.Context, materials: Materials) -> None:
        self._gl, self._instances, self._is_ragged = gl, Instances(gl), materials.is_ragged
        content = [(self._instances.buffer, "4f/i", "ends")]
        self._dome = Shader(gl, "sky", frozenset(), content)
        self._discs, self._stars = Shader(gl, "sky_disc"), Shader(gl, "sky_stars")
        self._daylight: Daylight | None = None

    def begin(self, scene: Scene, setup: RenderSetup, at_once: bool) -> None:
        assert setup.daylight
        if setup.daylight is not self._daylight:
            self._daylight, uniforms = setup.daylight, _uniforms(setup.daylight, setup.theme)
            for shader in (self._dome, self._discs, self._stars):
                shader.set(clouds=SKY_UNITS, **uniforms)

    def record(self, frame: Frame, scene: Scene, view: View) -> None:
        assert view.setup.daylight
        spans, level = view.walls.spans, wall_top(scene, view, self._is_ragged) - _OVERLAP
        if view.sees_over_walls or level < 0.02:
            spans, level = _ALL_ROUND, 0.1
        # By day one unseen star is drawn, so that its program is not compiled in mid-walk.
        stars = _STARS if view.setup.daylight.night else 1
        weather = _weather(scene, view.setup.theme.clouds, view.setup.daylight.night)
        self._instances.fill(frame, packed(spans))
        frame += [
            partial(self._dome.set, level=level, weather=weather),
            partial(self._dome.vertices.render, moderngl.TRIANGLES, 3, 0, len(spans)),
            partial(self._gl.enable_only, moderngl.BLEND),
            partial(self._stars.set, weather=weather, phase=scene.phase),
            partial(self._stars.vertices.render, moderngl.TRIANGLES, 3 * stars),
            partial(self._discs.set, weather=weather),
            partial(self._discs.vertices.render, moderngl.TRIANGLE_STRIP, 4, 0, 2),
            partial(self._gl.enable_only, moderngl.NOTHING),
        ]

    def release(self) -> None:
        for part in (self._dome, self._discs, self._stars, self._instances):
            part.release()


def _weather(scene: Scene, clouds: float, night: float) -> tuple[float, float, float]:
    """Where the clouds' image lies on the sky, and the least level in it that is cloud."""
    cloudscape = 7 * scene.round + scene.maze.index_of(scene.maze.start)
    east, south = (
        (step * cloudscape + speed * scene.age) % 1
        for step, speed in zip(_CLOUDSCAPES, _WIND, strict=True)
    )
    excess = clouds ** (1 + 0.5 * night) - 0.5  # Clouds thin at night, and show the stars.
    # The cubic takes it beyond the image's extremes, to clear the sky at 0 and close it at 1.
    return east, south, 0.405 - 0.45 * excess - 3.5 * excess**3


def _uniforms(daylight: Daylight, theme: Theme) -> dict[str, object]:
    """What the sky's shaders need for this time of day and this weather."""
    mist = min(max(1.3 * theme.haze - 0.2, 0), 0.9)
    by_moon, sun_height = daylight.sun[1] < MOONLIT_BELOW, daylight.sun[1]
    low_sun = 0.0 if by_moon else min(max(1.3 - 3 * sun_height, 0), 1)
    sun_colour = mixed((1.0, 0.62, 0.3), (1.0, 0.96, 0.84), 4 * sun_height)
    return {
        "horizon": daylight.haze,
        "low_sky": mixed(daylight.low_sky, daylight.haze, mist),
        "zenith": mixed(daylight.zenith, daylight.haze, mist),
        "cloud_light": mixed(daylight.cloud_light, daylight.haze, mist),
        "cloud_shade": mixed(daylight.cloud_shade, daylight.haze, mist),
        "glow": mixed(daylight.glow, (0, 0, 0), 0.7 * mist),
        "towards_glow": daylight.moon if by_moon else daylight.sun,
        "glow_spread": 19 * low_sun,
        "starlight": daylight.night**3 * (1 - mist),
        "sun": daylight.sun,
        "moon": daylight.moon,
        "sun_colour": (*sun_colour, 1 - 0.7 * mist),
        "moon_colour": (1.0, 0.98, 0.92, daylight.night * (1 - 0.7 * mist)),
    }
