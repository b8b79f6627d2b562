"""The museum's exhibits: a Greek amphora, a library globe and a bronze knot."""

import re
from dataclasses import replace

import numpy as np
from art.curves import spline
from art.paint import ease, ramp

from modelling.paints import BRONZE, DARK_MARBLE, GOLD, MARBLE, WOOD, mottled
from modelling.part import Part, joined, unit
from modelling.shade import shaded
from modelling.shapes import ball, hoop, lathe, prism, surface, tube

# fmt: off
_PEDESTAL = ((0.17, 0), (0.17, 0.045), (0.135, 0.06), (0.125, 0.075), (0.125, 0.25), (0.15, 0.275),
             (0.15, 0.3), (0, 0.3))
_COLUMN = ((0.15, 0.035, 0), (0.15, 0.055, 0), (0.12, 0.07, 0), (0.112, 0.085, 0.06),
           (0.105, 0.235, 0.06), (0.115, 0.245, 0), (0.14, 0.27, 0))
_VASE = ((0.07, 0), (0.062, 0.016), (0.036, 0.04), (0.075, 0.11), (0.125, 0.2), (0.146, 0.28),
         (0.125, 0.345), (0.062, 0.385), (0.052, 0.44), (0.078, 0.49))
_HANDLE = ((0, 0.45, 0.05, 0.011), (0, 0.462, 0.1, 0.01), (0, 0.42, 0.125, 0.01),
           (0, 0.345, 0.115, 0.012))
_GLOBE_LEG = ((0.22, 0, 0, 0.016), (0.19, 0.03, 0, 0.014), (0.13, 0.11, 0, 0.018),
              (0.02, 0.15, 0, 0.024))
_GLOBE_STEM = ((0, 0.09), (0.045, 0.12), (0.045, 0.17), (0.022, 0.19), (0.046, 0.225), (0.02, 0.28),
               (0.035, 0.3))
# Patches of land: latitude, longitude and radius, in degrees.
_LAND = ((63, -150, 10), (58, -115, 17), (40, -100, 17), (50, -75, 13), (22, -102, 8), (11, -84, 5),
         (73, -42, 11), (-2, -66, 14), (-12, -50, 13), (-28, -62, 11), (-45, -70, 6), (20, 0, 16),
         (15, 27, 18), (-7, 26, 14), (-24, 24, 10), (48, 10, 9), (62, 18, 8), (55, 45, 16),
         (26, 48, 11), (55, 85, 22), (33, 105, 17), (63, 130, 15), (20, 78, 9), (35, 70, 12),
         (0, 110, 6), (-25, 125, 11), (-26, 143, 11), (-90, 0, 21))
# fmt: on
_CLAY, _GLAZE = "#d07434", "#241c1c"


def amphora() -> Part:
    base = prism([(0.17, 0), (0.17, 0.035), (0, 0.035)])
    top = prism([(0, 0.27), (0.145, 0.27), (0.145, 0.3), (0, 0.3)])
    column = shaded(joined(base, lathe(_COLUMN, 32, 16), top).painted(MARBLE), 0.55)
    return joined(column, _vase().moved(y=0.3))


def _vase() -> Part:
    """Black glaze, with rays, a key pattern and tongues left in the colour of the clay."""
    key = ["######", "      ", "##### ", "#   # ", "# ### ", "#     ", "######"]
    bands = [
        _band(0, 0.06, ["#"] * 3, 20),
        _band(0.06, 0.14, ["# "], 14),
        _band(0.14, 0.15, [" "], 24),
        _band(0.15, 0.19, ["#"], 24),
        _band(0.19, 0.2, [" "], 24),
        _band(0.2, 0.305, key[::-1], 8),
        _band(0.305, 0.315, [" "], 24),
        _band(0.315, 0.335, ["#"], 24),
        _band(0.335, 0.38, ["# "], 14),
        _band(0.38, 0.475, ["#"] * 4, 20),
        _band(0.475, 0.49, [" "], 20),
    ]
    mouth = lathe([(0.078, 0.49), (0.06, 0.49), (0, 0.44)], 20)
    return joined(*bands, joined(mouth, tube(_HANDLE, 6, 2).paired()).painted(_GLAZE))


def _band(bottom: float, top: float, pattern: list[str], repeats: int) -> Part:
    """A strip of the vase. Its pattern, in rows from the bottom up, has "#" for glaze."""
    radii, heights = spline(_VASE).T
    levels = np.linspace(bottom, top, len(pattern) + 1)
    step = 2 * np.pi / repeats / len(pattern[0])
    patches = []
    for n, row in enumerate(pattern):
        y = levels[n : n + 2, None]
        radius = np.interp(y, heights, radii)
        slope = (np.interp(y + 0.01, heights, radii) - np.interp(y - 0.01, heights, radii)) / 0.02
        for run in re.finditer("#+| +", row):
            angles = step * np.arange(run.start(), run.end() + 1)
            level = np.stack([np.cos(angles), 0 * angles, -np.sin(angles)], 1)
            up = np.array((0, 1, 0))
            patch = surface(radius[..., None] * level + y[..., None] * up, closed=False)
            patch = replace(patch, normals=unit(level - slope[..., None] * up).reshape(-1, 3))
            patches.append(patch.painted(_GLAZE if "#" in run[0] else _CLAY))
    return joined(*patches).around(repeats)


def globe() -> Part:
    stand = joined(tube(_GLOBE_LEG, 6, 2).around(3), lathe(_GLOBE_STEM, 10)).painted(WOOD)
    meridian = hoop(0.222, 0.012, 0.02, 28).turned("x", 90)
    pins = lathe(
        [(0, -0.265), (0.01, -0.25), (0.004, -0.24), (0.004, 0.24), (0.01, 0.25), (0, 0.27)], 5
    )
    earth = joined(_earth().scaled(0.21).turned("y", 70), joined(meridian, pins).painted(GOLD))
    return joined(shaded(stand, 0.5), earth.turned("z", -23.4).turned("y", 30).moved(y=0.535))


def _earth() -> Part:
    """A unit sphere whose triangles are cut along the coasts, so that those are sharp."""
    sphere = ball(1, 32)
    latitudes, longitudes, radii = np.radians(_LAND).T
    x, z = np.cos(latitudes) * np.cos(longitudes), -np.cos(latitudes) * np.sin(longitudes)
    cosines = sphere.points @ np.stack([x, np.sin(latitudes), z])
    inland = (radii - np.arccos(cosines.clip(-1, 1))).max(1)
    sea = sphere.painted(ramp(ease(-0.3, 0, inland), "#3c7c9c", "#70b0b8"))
    land = sphere.painted(mottled("#88a04c", "#e4c070", "#f4e0a8", frequency=1.5))
    return joined(sea.clipped(-inland), land.clipped(inland))


def knot() -> Part:
    """A trefoil of polished bronze, which swells and narrows as it goes."""
    t = np.linspace(0, 2 * np.pi, 90, endpoint=False)
    x, y = np.sin(t) + 2 * np.sin(2 * t), np.cos(t) - 2 * np.cos(2 * t)
    centres = 0.075 * np.stack([x, y, -1.5 * np.sin(3 * t)], 1)
    tangents = unit(np.roll(centres, -1, 0) - np.roll(centres, 1, 0))
    outward = unit(np.cross(tangents, (0, 0, 1)))
    angles = np.linspace(0, 2 * np.pi, 10, endpoint=False)[:, None]
    rings = outward[:, None] * np.cos(angles) + np.cross(tangents, outward)[:, None] * np.sin(
        angles
    )
    grid = centres[:, None] + (0.034 - 0.011 * np.cos(3 * t))[:, None, None] * rings
    bronze = surface(np.concatenate([grid, grid[:1]])).moved(y=0.57).painted(BRONZE)
    return shaded(joined(prism(_PEDESTAL).painted(DARK_MARBLE), bronze), 0.5).turned("y", 30)
