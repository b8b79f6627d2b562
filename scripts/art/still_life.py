"""The picture on the wall: a globe, books and toys on a table by an open window."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from PIL.Image import Image

from art.atlas import world_map
from art.classic import wood
from art.lettering import letters
from art.noise import Noise
from art.paint import Field, ease, emboss, from_edge, grid, lit, opaque, over, ramp, shrink
from art.raytrace import Pattern, Thing, World, box, cone, sphere, turn, unit

# The table top is the plane y = 0, and the wall with the window is at z = BACK.
BACK = -1.3
EYE = (0.0, 1.55, 4.4)
SAMPLES = 2
RAYS_AT_ONCE = 8192
BRASS, IVORY = "#f0b838", "#f8f4e8"


def still_life(size: int = 512) -> Image:
    things = [*_room(), *_window(), *_globe(), *_books(), *_toys()]
    world = World(things, _landscape(), lamp=(-3.4, 4.6, 4.2))
    x, y = grid(size, size, SAMPLES)
    lens = np.dstack([x / size - 0.5, 0.5 - y / size, np.full_like(x, -1.27)]) @ turn(0, -8.8)
    rays = unit(lens).reshape(-1, 3)
    batches = np.split(rays, range(RAYS_AT_ONCE, len(rays), RAYS_AT_ONCE))
    colours = np.vstack([world.trace(np.full_like(batch, EYE), batch) for batch in batches])
    return opaque(_framed(shrink(colours.reshape(lens.shape).clip(0, 1), SAMPLES)))


def _framed(picture: Field) -> Field:
    inset = from_edge(len(picture)) * 512 / len(picture)
    moulding = 3 * np.sqrt(abs(np.sin(np.pi * inset / 11))) * (inset < 11) + 0.5 * np.cos(
        inset * 1.3
    )
    gilt = ramp(0.55 + 0.4 * emboss(moulding), "#402404", "#b88424", "#fff0a8")
    return over(lit(picture, 0.5 + 0.5 * ease(13, 21, inset)), gilt, inset < 16)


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
    grain = np.asarray(wood()) / 255 * (0.85, 0.66, 0.7)

    def paper(point: Field) -> Field:
        stripe = abs(point[:, 0] % 0.3 - 0.15)
        return over(
            over("#2c8888", "#48a4a0", stripe < 0.07), "#e0d8a8", abs(stripe - 0.07) < 0.007
        )

    def table(point: Field) -> Field:
        return _look_up(grain, point[:, 0] / 3.2, (point[:, 2] + point[:, 1]) / 2.2)

    yield Thing(box((0, -0.1, 0.2), (7, 0.2, 3)), table, gloss=0.2, mirror=0.2)
    yield Thing(box((0, -2, 0), (7, 3.6, 3)), "#38200c")
    # Four slabs leave the window open from x = 0.1 to 1.6 and y = 0.85 to 2.5.
    for x, y in ((-4.9, 0), (6.6, 0), (0, -4.15), (0, 7.5)):
        yield Thing(box((x, y, BACK - 0.05), (10, 10, 0.1)), paper)
    yield Thing(box((0, 0, 7), (30, 12, 0.1)), "#f0e0c0")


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


def _books() -> Iterator[Thing]:
    for level, (cover, yaw) in enumerate((("#1c3c98", -14), ("#b01820", 8), ("#187838", -24))):
        centre, size = np.array([0.92, 0.075 + 0.15 * level, -0.1]), 1 - 0.1 * level
        yield Thing(box(centre, (0.94 * size, 0.12, 0.66 * size), yaw), "#f8ecc8")
        for side in (-0.064, 0.064):
            board = box(centre + np.array([0, side, 0]), (size, 0.022, 0.72 * size), yaw)
            yield Thing(board, cover, gloss=0.2)
        ends = centre + size * np.array([(-0.48, 0, -0.36), (-0.48, 0, 0.36)]) @ turn(1, yaw)
        yield Thing(cone(ends[0], ends[1], 0.075, 0.075), cover, gloss=0.3)
    yield Thing(sphere((0.9, 0.62, -0.05), 0.175), "#e81410", gloss=0.9, mirror=0.06)
    yield Thing(cone((0.9, 0.78, -0.05), (0.93, 0.88, -0.05), 0.01, 0.016), "#503010")


def _toys() -> Iterator[Thing]:
    yield _block("3", "#e82018", (-0.98, 0.17, 0.95), 8)
    yield _block("D", "#1858e0", (-0.52, 0.17, 1.08), -16)
    yield Thing(sphere((0.2, 0.25, 0.85), 0.25), "white", gloss=1, mirror=0.85)
    yield Thing(cone((0.88, 0, 0.95), (0.88, 0.5, 0.95), 0.19, 0), "#ffd018", gloss=0.7)
    yield Thing(sphere((0.55, 0.085, 1.35), 0.085), "#c030d8", gloss=1, mirror=0.15)


def _block(letter: str, colour: str, centre: tuple[float, float, float], yaw: float) -> Thing:
    (glyph,) = letters(letter, (96, 96), height=72, weight=2.5, spacing=0, lean=0)
    face = over(IVORY, colour, np.maximum(glyph, from_edge(96) < 9))

    def paint(point: Field) -> Field:
        x, y, z = ((point - centre) @ turn(1, yaw).T / 0.34).T
        across = np.where(abs(x) > 0.4999, -z * np.sign(x), x)
        return _look_up(face, 0.5 + across, 0.5 + np.where(y > 0.4999, z, -y))

    return Thing(box(centre, (0.34, 0.34, 0.34), yaw), paint, gloss=0.2)
