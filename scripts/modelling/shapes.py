"""The shapes that models are put together from."""

import numpy as np
from art.curves import spline
from art.paint import Field
from numpy.typing import ArrayLike

from modelling.part import Part, smooth, unit


def surface(grid: Field, closed: bool = True) -> Part:
    """A skin over rows of points, each of which is a ring if `closed`.

    From outside, the rows go up and each runs to the right. A repeated row makes a hard edge.
    """
    index = np.arange(grid.shape[0] * grid.shape[1]).reshape(grid.shape[:2])
    if closed:
        index = np.hstack([index, index[:, :1]])
    a, b, c, d = index[:-1, :-1], index[:-1, 1:], index[1:, 1:], index[1:, :-1]
    return smooth(grid.reshape(-1, 3), np.stack([a, b, c, a, c, d], -1).reshape(-1, 3))


def lathe(profile: ArrayLike, sides: int, lobes: int = 0) -> Part:
    """A profile of radii and heights, from the bottom up, spun about y.

    With `lobes`, a third number says how far they stand out, as a share of the radius.
    """
    rows = _creased(profile, 58)
    angles = np.linspace(0, 2 * np.pi, sides, endpoint=False)
    swell = rows[:, 2:] * (2 * np.abs(np.sin(lobes * angles / 2)) - 1) if lobes else 0
    return surface(_spun(rows[:, :1] * (1 + swell), rows[:, 1:2], angles))


def prism(profile: ArrayLike, sides: int = 4, longer: float = 0) -> Part:
    """A lathe with flat sides, which the profile measures to. Each end in x is `longer`."""
    rows = _creased(profile, 28)
    angles = np.repeat((np.arange(sides) + 0.5) * 2 * np.pi / sides, 2)
    grid = _spun(rows[:, :1] / np.cos(np.pi / sides), rows[:, 1:2], angles)
    grid[..., 0] += longer * np.sign(np.cos(angles))
    return surface(grid)


def box(length: float, height: float, width: float) -> Part:
    """A box that stands on the origin."""
    return prism([(0, 0), (0.5, 0), (0.5, 1), (0, 1)]).scaled(length, height, width)


def ball(radius: float, sides: int = 8) -> Part:
    latitudes = np.linspace(0, np.pi, sides // 2 + 2)[:, None]
    angles = np.linspace(0, 2 * np.pi, sides, endpoint=False)
    grid = _spun(np.sin(latitudes), -np.cos(latitudes), angles)
    sphere = surface(grid)
    return Part(radius * sphere.points, sphere.points, sphere.colours, sphere.faces)


def hoop(radius: float, width: float, thickness: float, sides: int = 24) -> Part:
    """A band round the y axis, whose section is a narrow triangle."""
    outer, half = radius + thickness, width / 2
    return lathe([(outer, -half), (outer, half), (radius, 0), (outer, -half)], sides)


def tube(path: ArrayLike, sides: int = 6, steps: int = 1) -> Part:
    """A limb through points of x, y, z and radius, with `steps` rings from one to the next.

    A fifth number is its radius sideways, which is along z where the limb starts.
    """
    rows = spline(path, steps)
    centres, tangents = rows[:, :3], unit(np.gradient(rows[:, :3], axis=0))
    side = np.array((0.0, 0, 1) if abs(tangents[0, 2]) < 0.9 else (1.0, 0, 0))
    sideways = np.empty_like(centres)
    for n, tangent in enumerate(tangents):  # Carried along, so that the tube does not twist.
        sideways[n] = side = unit(side - tangent * (side @ tangent))
    angles = np.linspace(0, 2 * np.pi, sides, endpoint=False)[:, None]
    across = (np.cross(tangents, sideways) * rows[:, 3:4])[:, None] * np.cos(angles)
    along = (sideways * rows[:, -1:])[:, None] * np.sin(angles)
    return surface(centres[:, None] + across - along)


def panel(width: float, height: float) -> Part:
    """A raised panel with a moulded frame, centred on the origin and facing along z."""
    inner = height / 2
    profile = [(inner, 0), (inner - 0.005, 0.008), (inner - 0.016, 0.001), (inner - 0.03, 0.006)]
    moulding = prism([*profile, (0, 0.006)], longer=(width - height) / 2)
    return moulding.turned("x", 90)


def _creased(profile: ArrayLike, degrees: float) -> Field:
    """A profile in which each bend of more than `degrees` comes twice, to make a hard edge."""
    rows = np.array(profile, float)
    steps = unit(np.diff(rows[:, :2], axis=0))
    sharp = (steps[1:] * steps[:-1]).sum(1) < np.cos(np.radians(degrees))
    return np.repeat(rows, [1, *(1 + sharp), 1], axis=0)


def _spun(radii: Field, heights: Field, angles: Field) -> Field:
    x, z = radii * np.cos(angles), -radii * np.sin(angles)
    return np.stack([x, np.broadcast_to(heights, x.shape), z], -1)
