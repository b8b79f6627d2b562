"""The sky, with its clouds, sun, moon and stars. It is drawn first, and the walls go over it."""

from functools import partial

import moderngl

from win95maze.engine.render.materials import Materials
from win95maze.engine.render.shaders import SKY_UNITS, Frame, Instances, Shader
from win95maze.engine.render.surfaces import FRINGE_SHARE, packed
from win95maze.engine.render.textures import unfiltered
from win95maze.engine.render.view import RenderSetup, View
from win95maze.engine.sim.scene import Scene
from win95maze.engine.theme.daylight import MOONLIT_BELOW, Daylight, mixed
from win95maze.engine.theme.look import Look
from win95maze.engine.theme.theme import Theme

_FAR = 1000.0
_ALL_ROUND = [
    (-_FAR, -_FAR, _FAR, -_FAR),
    (_FAR, -_FAR, _FAR, _FAR),
    (_FAR, _FAR, -_FAR, _FAR),
    (-_FAR, _FAR, -_FAR, -_FAR),
]
_STARS = 2400
_WIND = (0.0021, 0.0008, 0.0112, 0.0015)
"""In tiles a second, east and south: of the clouds' broad shapes, and then of their detail. The
detail slips through the shapes, so that they change as they go."""
_CLOUDSCAPES = (0.618, 0.414, 0.732, 0.236)
"""How far apart two mazes' skies are, in the same way. These are slow to come round again."""


class Sky:
    def __init__(self, gl: moderngl.Context, look: Look, materials: Materials, gpu: bool) -> None:
        self._gl, self._instances, self._is_ragged = gl, Instances(gl), materials.is_ragged
        self._clouds = unfiltered(gl, look.image("clouds"))
        self._clouds.filter = (moderngl.LINEAR, moderngl.LINEAR)
        content = [(self._instances.buffer, "4f/i", "ends")]
        self._dome = Shader(gl, "sky", frozenset(), content, **materials.constants)
        self._discs, self._stars = Shader(gl, "sky_disc"), Shader(gl, "sky_stars")
        self._daylight: Daylight | None = None

    def begin(self, scene: Scene, setup: RenderSetup, at_once: bool) -> None:
        assert setup.daylight
        self._clouds.use(SKY_UNITS)
        if setup.daylight is not self._daylight:
            self._daylight, uniforms = setup.daylight, _uniforms(setup.daylight, setup.theme)
            for shader in (self._dome, self._discs, self._stars):
                shader.set(clouds=SKY_UNITS, **uniforms)

    def record(self, frame: Frame, scene: Scene, view: View) -> None:
        assert view.setup.daylight
        top = view.setup.theme.wall_height * scene.height * (1 - FRINGE_SHARE * self._is_ragged)
        spans, level = view.walls.spans, top - scene.camera.position[1]
        if view.sees_over_walls or level < 0.02:
            spans, level = _ALL_ROUND, 0.1
        # By day one unseen star is drawn, so that its program is not compiled in mid-walk.
        stars = _STARS if view.setup.daylight.night else 1
        drift = _drift(scene)
        self._instances.fill(frame, packed(spans))
        frame += [
            partial(self._dome.set, level=level, drift=drift),
            partial(self._dome.vertices.render, moderngl.TRIANGLES, 3, 0, len(spans)),
            partial(self._gl.enable_only, moderngl.BLEND),
            partial(self._stars.set, drift=drift, phase=scene.phase),
            partial(self._stars.vertices.render, moderngl.TRIANGLES, 3 * stars),
            partial(self._discs.set, drift=drift),
            partial(self._discs.vertices.render, moderngl.TRIANGLE_STRIP, 4, 0, 2),
            partial(self._gl.enable_only, moderngl.NOTHING),
        ]

    def release(self) -> None:
        for part in (self._dome, self._discs, self._stars, self._clouds, self._instances):
            part.release()


def _drift(scene: Scene) -> tuple[float, ...]:
    """Where the clouds' image lies on the sky."""
    cloudscape = 7 * scene.round + scene.maze.index_of(scene.maze.start)
    return tuple(
        (step * cloudscape + speed * scene.age) % 1
        for step, speed in zip(_CLOUDSCAPES, _WIND, strict=True)
    )


def _uniforms(daylight: Daylight, theme: Theme) -> dict[str, object]:
    """What the sky's shaders need for this time of day and this weather."""
    mist = min(max(1.3 * theme.haze - 0.2, 0), 0.9)
    by_moon, sun_height = daylight.sun[1] < MOONLIT_BELOW, daylight.sun[1]
    low_sun = 0.0 if by_moon else min(max(1.3 - 3 * sun_height, 0), 1)
    sun_colour = mixed((1.0, 0.62, 0.3), (1.0, 0.96, 0.84), 4 * sun_height)
    return {
        "low_sky": mixed(daylight.low_sky, daylight.haze, mist),
        "zenith": mixed(daylight.zenith, daylight.haze, mist),
        "cloud_light": mixed(daylight.cloud_light, daylight.haze, mist),
        "cloud_shade": mixed(daylight.cloud_shade, daylight.haze, mist),
        "glow": mixed(daylight.glow, (0, 0, 0), 0.7 * mist),
        "towards_glow": daylight.moon if by_moon else daylight.sun,
        "glow_spread": 19 * low_sun,
        # The cubic clears the sky at 0 and closes it at 1, beyond the image's extremes.
        "cover": 0.36 * (theme.clouds - 0.5) + 2.4 * (theme.clouds - 0.5) ** 3 + 0.02,
        "starlight": daylight.night**3 * (1 - mist),
        "sun": daylight.sun,
        "moon": daylight.moon,
        "sun_colour": (*sun_colour, 1 - 0.7 * mist),
        "moon_colour": (1.0, 0.98, 0.92, daylight.night * (1 - 0.7 * mist)),
    }
