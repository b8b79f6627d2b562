"""The picture that fills a wall: a globe and toy bricks on a chequered table by a window."""

from collections.abc import Iterator
from itertools import pairwise, product

import numpy as np
from numpy.typing import ArrayLike
from PIL.Image import Image

from art.atlas import world_map
from art.noise import Noise
from art.paint import Field, ease, grid, opaque, over, ramp, shrink
from art.raytrace import Pattern, Thing, World, box, cone, group, sphere, turn, unit

# The table top is the plane y = 0, and the wall with the window is at z = BACK.
BACK = -1.3
EYE = (0.05, 1.7, 4.4)
SAMPLES = 2
RAYS_AT_ONCE = 8192
BRASS, IVORY = "#f0b838", "#f8f4e8"
RED, YELLOW, GREEN, BLUE = "#f01810", "#ffd410", "#10b030", "#1848f0"
# A toy brick's measures: from one stud to the next, and from one course to the next.
STUD, COURSE = 0.16, 0.19


def still_life(size: int = 512) -> Image:
    things = [*_room(), *_window(), *_globe(), *_toy_bricks(), *_marbles()]
    world = World(things, _landscape(), lamp=(-3.4, 4.6, 4.2))
    x, y = grid(size, size, SAMPLES)
    lens = np.dstack([x / size - 0.5, 0.5 - y / size, np.full_like(x, -1.25)]) @ turn(0, -11.3)
    rays = unit(lens).reshape(-1, 3)
    batches = np.split(rays, range(RAYS_AT_ONCE, len(rays), RAYS_AT_ONCE))
    colours = np.vstack([world.trace(np.full_like(batch, EYE), batch) for batch in batches])
    return opaque(shrink(colours.reshape(lens.shape).clip(0, 1), SAMPLES))


def _look_up(image: Field, across: Field, down: Field) -> Field:
    """Nearest texels of a repeating image that spans 0..1."""
    rows, columns = image.shape[:2]
    row, column = np.floor([down * rows, across * columns]).astype(int)
    return np.asarray(image[row % rows, column % columns])


def _landscape() -> Pattern:
    clouds = Noise(42, 512).clouds(14, 0.55)

    def sky(ray: Field) -> Field:
        bearing, rise = np.arctan2(ray[:, 0], -ray[:, 2]), ray[:, 1]
        colour = ramp((rise + 0.02) / 0.3, "#d8f0ff", "#68b0f8", "#2870e8")
        cloud = _look_up(clouds, 1.3 * bearing, 3 * rise)
        colour = over(colour, "white", ease(0.3, 1.5, cloud) * ease(0.5, 0.25, rise))
        hills = (("#88a4c8", 0.015, 23), ("#4c9858", -0.02, 14), ("#68b838", -0.055, 9))
        for paint, level, wave in hills:
            crest = (
                level + 0.018 * np.sin(wave * bearing + wave) + 0.004 * np.sin(3 * wave * bearing)
            )
            colour = over(colour, over(paint, "#184820", 5 * (crest - rise)), rise < crest)
        return colour

    return sky


def _room() -> Iterator[Thing]:
    def plaster(point: Field) -> Field:
        glow = np.hypot(point[:, 0] + 0.7, point[:, 1] - 1.5) / 3
        return ramp(glow, "#a898c8", "#706098", "#383060")

    def chequers(point: Field) -> Field:
        x, _, z = np.floor(point @ turn(1, 32) / 0.42).T
        return over("#202028", "#f0ece0", (x + z) % 2)

    yield Thing(box((0, -0.1, 2), (12, 0.2, 6.6)), chequers, gloss=0.2, mirror=0.25)
    # Four slabs leave the window open from x = 0.1 to 1.6 and y = 0.85 to 2.5.
    for x, y in ((-4.9, 0), (6.6, 0), (0, -4.15), (0, 7.5)):
        yield Thing(box((x, y, BACK - 0.05), (10, 10, 0.1)), plaster)
    yield Thing(box((0, 0.08, BACK), (12, 0.16, 0.08)), IVORY)


def _window() -> Iterator[Thing]:
    for x in (0.1, 1.6):
        yield Thing(box((x, 1.68, BACK), (0.11, 1.7, 0.22)), IVORY)
    yield Thing(box((0.85, 2.52, BACK), (1.7, 0.13, 0.26)), IVORY)
    yield Thing(box((0.85, 0.84, BACK), (1.8, 0.08, 0.44)), IVORY)
    # One casement, swung into the room.
    hinge, swing = np.array([1.55, 0, BACK + 0.1]), np.array([-1, 0, 0]) @ turn(1, 62)
    for reach, width in ((0.03, 0.07), (0.38, 0.03), (0.73, 0.07)):
        yield Thing(box(hinge + reach * swing + (0, 1.68, 0), (width, 1.54, 0.04), 62), IVORY)
    for y, height in ((0.95, 0.08), (1.43, 0.03), (1.93, 0.03), (2.41, 0.08)):
        yield Thing(box(hinge + 0.38 * swing + (0, y, 0), (0.74, height, 0.038), 62), IVORY)


def _globe() -> Iterator[Thing]:
    centre, radius, atlas = np.array([-0.55, 1.2, 0]), 0.7, world_map()
    tilt = turn(2, -23.5)

    def earth(point: Field) -> Field:
        x, y, z = (unit(point - centre) @ tilt.T).T
        return _look_up(atlas, 0.47 + np.arctan2(x, z) / (2 * np.pi), np.arccos(y) / np.pi)

    yield Thing(sphere(centre, radius), earth, gloss=0.55)
    angles = np.linspace(0, np.pi, 19)
    meridian = centre + 0.78 * np.stack([np.sin(angles), np.cos(angles), 0 * angles], 1) @ tilt
    for start, end in pairwise(meridian):
        overlap = 0.04 * (end - start)
        yield Thing(cone(start - overlap, end + overlap, 0.028, 0.028), BRASS, gloss=0.9)
    yield Thing(cone(meridian[0], meridian[-1], 0.018, 0.018), BRASS)
    for pole in meridian[[0, -1]]:
        yield Thing(sphere(pole, 0.05), BRASS, gloss=0.9)
    profile = ((0, 0.42), (0.05, 0.42), (0.1, 0.33), (0.15, 0.12), (0.26, 0.05), (0.42, 0.04))
    for (low, wide), (high, narrow) in pairwise(profile):
        stand = cone((centre[0], low, 0), (centre[0], high, 0), wide, narrow)
        yield Thing(stand, BRASS, gloss=0.9, mirror=0.12)
    yield Thing(sphere((centre[0], 0.29, 0), 0.085), BRASS, gloss=0.9, mirror=0.12)


def _toy_bricks() -> Iterator[Thing]:
    # A stepped gateway: each brick is a colour, its middle in studs, its course and its length.
    gateway = (
        (BLUE, -2.5, 0, 3), (RED, 2.5, 0, 3),
        (YELLOW, -2, 1, 2), (GREEN, 2, 1, 2),
        (RED, -1.5, 2, 3), (YELLOW, 1.5, 2, 3),
        (BLUE, 0, 3, 4),
        (RED, 0, 4, 2),
    )  # fmt: skip
    for colour, middle, course, length in gateway:
        foot = np.add((0.9, course * COURSE, 0.1), (middle * STUD, 0, 0) @ turn(1, -24))
        yield _toy_brick(colour, foot, length, -24)
    yield _toy_brick(RED, (-0.86, 0, 0.95), 4, 28)
    yield _toy_brick(YELLOW, (-0.86, COURSE, 0.95), 2, 28)
    yield _toy_brick(GREEN, (0.82, 0, 1.15), 3, -38)
    yield _toy_brick(BLUE, (-0.2, 0, 1.36), 2, -20)


def _toy_brick(colour: str, foot: ArrayLike, length: int, yaw: float) -> Thing:
    """Two studs wide and `length` long. `foot` is the middle of its underside."""
    centre = np.add(foot, (0, COURSE / 2, 0))
    # Slightly small, so that a dark line shows between two bricks.
    size = np.subtract((length * STUD, COURSE, 2 * STUD), 0.008)
    parts = [box(centre, size, yaw)]
    for along, across in product(np.arange(length) - (length - 1) / 2, (-0.5, 0.5)):
        under = centre + (along * STUD, 0, across * STUD) @ turn(1, yaw)
        parts.append(cone(under, np.add(under, (0, COURSE / 2 + 0.036, 0)), 0.05, 0.05))
    bounds = float(np.linalg.norm(size)) / 2 + 0.04
    return Thing(group(parts, centre, bounds), colour, gloss=0.7, mirror=0.06)


def _marbles() -> Iterator[Thing]:
    yield Thing(sphere((0.06, 0.26, 0.68), 0.26), "white", gloss=1, mirror=0.85)
    yield Thing(sphere((0.27, 0.085, 1.5), 0.085), "#c030d8", gloss=1, mirror=0.15)
