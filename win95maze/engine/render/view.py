"""What is worked out before a frame is drawn: the lens, the light and the walls in sight."""

import functools
from typing import TYPE_CHECKING, Self

import msgspec
from msgspec.structs import replace

from win95maze.engine.render.lens import Lens, Rectangle, projection_of
from win95maze.engine.render.visibility import VisibleWalls, visible_walls
from win95maze.engine.sim.scene import CloseUp, Scene
from win95maze.engine.theme.look import Look
from win95maze.engine.theme.theme import FRINGE_SHARE, Theme

if TYPE_CHECKING:
    from win95maze.engine.render.fittings import Fittings
    from win95maze.engine.theme.daylight import Daylight

_USUAL_FOV = 90
_RAGGED_MARGIN = 10
"""Degrees. A ragged corner that is this far out of the view may still reach into it."""
_DUSK_MINUTES = 45
_SHARP_ENOUGH = 1200
"""Without a GPU, a screen up to this many pixels high is drawn with less blending of texels."""


class RenderSetup(msgspec.Struct, frozen=True):
    """What stays the same while the round and the picture's size do."""

    look: Look
    theme: Theme
    size: tuple[int, int]
    lens: Lens
    projection: bytes
    pixels_a_unit: float
    """How many pixels one unit covers, at a distance of one."""
    overhead: bool
    """The camera looks down on the maze, which then has thick walls and no ceiling."""
    features: frozenset[str]
    """Those of `shaders.FEATURES` that are on in every frame."""
    fittings: "Fittings | None"
    """None if the theme adds nothing to this maze, as the classic one doesn't."""
    daylight: "Daylight | None"

    @classmethod
    def of(
        cls, scene: Scene, look: Look, size: tuple[int, int], gpu: bool, last: Self | None
    ) -> Self:
        """`last` is the setup of the frames before, whose fittings may still apply."""
        theme = look.theme_of(scene.round)
        overhead, modern = scene.camera.direction[1] < 0 and not scene.crane, look.is_modern(theme)
        # A game that looks down has framed its picture for the usual lens.
        lens = Lens.of(size, _USUAL_FOV if overhead else look.fov, look.retro)
        is_thrifty = not gpu and min(size) <= _SHARP_ENOUGH
        switches = {
            "OVERHEAD": overhead,
            "MODERN": modern,
            "ANISOTROPIC": modern and gpu,
            # The edge of a spotlight on a smooth wall would show the grain.
            "DITHERED": modern and is_thrifty and look.is_live and not theme.spotlight,
            "SMOOTH": modern or not is_thrifty,
        }
        fittings, daylight = last.fittings if last else None, None
        if not (modern or scene.maze.rooms or theme.has_fittings):
            fittings = None
        elif not (fittings and fittings.suits(theme, scene)):
            from win95maze.engine.render.fittings import Fittings

            fittings = Fittings(look, theme, scene)
        if theme.sky:
            from win95maze.engine.theme.daylight import daylight_at

            minute = int(60 * look.hour())
            daylight = daylight_at(minute, theme.clouds)
            # New shaders would stall a walk, so a maze that begins near dusk has the night's.
            if last and last.fittings is fittings:
                is_day = "DAYTIME" in last.features
            else:
                is_day = not daylight_at(minute + _DUSK_MINUTES, theme.clouds).night
            switches["DAYTIME"] = is_day and not daylight.night
        features = frozenset(name for name, on in switches.items() if on)
        lens_parts = lens, projection_of(lens), size[1] / 2 / lens.up
        return cls(look, theme, size, *lens_parts, overhead, features, fittings, daylight)

    def zoomed(self, close_up: CloseUp) -> Self:
        return self._through(self.lens.zoomed(close_up, bool(self.look.clock)))

    def within(self, panorama: Rectangle) -> Self:
        whole = Lens.of(panorama[2:], self.look.fov, stretched=False)
        return self._through(whole.cropped(self.size, panorama))

    def _through(self, lens: Lens) -> Self:
        pixels_a_unit = self.size[1] / (lens.part[3] - lens.part[2]) / lens.up
        return replace(self, lens=lens, projection=projection_of(lens), pixels_a_unit=pixels_a_unit)


class View(msgspec.Struct, frozen=True):
    """What one frame sees of its scene."""

    setup: RenderSetup
    features: frozenset[str]
    """The shaders' features that are on."""
    eye: tuple[float, float]
    """The point of the ground that is under the camera."""
    sees_over_walls: bool
    growth: float
    """How far the props have risen. From above it is always 1, as the walls are low on purpose."""
    brightness: float
    gloss: float
    walls: VisibleWalls
    """What a level camera would see if the walls were at full height."""

    @classmethod
    def of(cls, scene: Scene, setup: RenderSetup) -> Self:
        camera, look, height = scene.camera, setup.look, scene.height
        if camera.close_up:
            setup = setup.zoomed(camera.close_up)
        brightness = look.brightness * scene.brightness * scene.dimming
        if len(look.themes) > 1 and scene.pose.state in ("rising", "sinking"):
            brightness *= min(2 * height, 1)  # The theme changes in the dark.
        is_dimmed = brightness != 1 and "MODERN" not in setup.features  # That can always dim.
        features = _with_effects(setup.features, bool(scene.torch), scene.shaded, is_dimmed)
        if scene.explored:
            features |= {"EXPLORED"}
        (x, eye_height, y), theme = camera.position, setup.theme
        if scene.crane:  # Depths would be too coarse with the nearest so near.
            setup = replace(
                setup, projection=projection_of(setup.lens, max(0.05, 0.25 * (eye_height - 2)))
            )
        if setup.overhead or scene.crane:
            return cls(setup, features, (x, y), True, 1.0, brightness, 0.0, VisibleWalls())
        heading, spread = scene.pose.heading, setup.lens.spread(camera.up)
        if theme.wall_thickness and setup.fittings:
            spread += _RAGGED_MARGIN * theme.sky
            walls = setup.fittings.walls.visible(x, y, heading, spread)
        else:
            walls = visible_walls(scene.maze, x, y, heading, spread)
        top = theme.wall_height * height
        # Reflections are found from the spans, which tell the truth only of walls above the eye.
        gloss = theme.gloss * min(max(2 * top - 1, 0), 1) if "MODERN" in features else 0.0
        # A ragged top has holes, through which a wall that is barely above the eye shows too much.
        sees_over = eye_height > top * (1 - FRINGE_SHARE * theme.sky)
        return cls(setup, features, (x, y), sees_over, height, brightness, gloss, walls)


@functools.cache
def _with_effects(
    features: frozenset[str], torch: bool, shaded: bool, dimmed: bool
) -> frozenset[str]:
    switches = {"TORCH": torch, "SHADED": shaded, "DIMMED": dimmed}
    return features.union(name for name, on in switches.items() if on)
