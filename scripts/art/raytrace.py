"""A Whitted ray tracer: one lamp, hard shadows, plastic highlights and mirrors. y is up."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from art.paint import Field, lit, rgb

# A shape takes rays and returns each one's distance (infinite for a miss) and normal.
Shape = Callable[[Field, Field], tuple[Field, Field]]
# A pattern takes points and returns their colours.
Pattern = Callable[[Field], Field]
NEAR = 1e-5


class Thing(NamedTuple):
    shape: Shape
    paint: Pattern | str
    gloss: float = 0.0
    mirror: float = 0.0


def dot(a: Field, b: Field) -> Field:
    return np.asarray(np.einsum("...i,...i", a, b))


def unit(vector: ArrayLike) -> Field:
    return np.asarray(vector / (np.linalg.norm(vector, axis=-1, keepdims=True) + 1e-30))


def turn(axis: int, degrees: float) -> Field:
    """A rotation about x, y or z, for vectors on its left."""
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.roll(np.array([[1, 0, 0], [0, cos, sin], [0, -sin, cos]]), axis, (0, 1))


def sphere(centre: ArrayLike, radius: float) -> Shape:
    def hit(origin: Field, ray: Field) -> tuple[Field, Field]:
        offset = np.subtract(origin, centre)
        half = dot(offset, ray)
        square = half**2 - dot(offset, offset) + radius**2
        distance = -half - np.sqrt(abs(square))
        normal = (offset + lit(ray, distance)) / radius
        return np.where((square > 0) & (distance > NEAR), distance, np.inf), normal

    return hit


def box(centre: ArrayLike, size: ArrayLike, yaw: float = 0) -> Shape:
    rotation = turn(1, yaw)

    def hit(origin: Field, ray: Field) -> tuple[Field, Field]:
        offset, ray = np.subtract(origin, centre) @ rotation.T, ray @ rotation.T + 1e-12
        middle, half = -offset / ray, np.divide(size, 2 * abs(ray))
        entries = middle - half
        # Column by column, as numpy is slow to reduce so short an axis.
        distance, leaving = reduce(np.maximum, entries.T), reduce(np.minimum, (middle + half).T)
        normal = (-np.sign(ray) * (entries == distance[:, None])) @ rotation
        inside = (distance < leaving) & (distance > NEAR)
        return np.where(inside, distance, np.inf), normal

    return hit


def cone(foot: ArrayLike, head: ArrayLike, foot_radius: float, head_radius: float) -> Shape:
    """Capped at both ends; equal radii make a cylinder."""
    length = float(np.linalg.norm(np.subtract(head, foot)))
    axis, flare = np.subtract(head, foot) / length, (head_radius - foot_radius) / length

    def hit(origin: Field, ray: Field) -> tuple[Field, Field]:
        offset = np.subtract(origin, foot)
        level, climb = offset @ axis, ray @ axis + 1e-12
        out, outward = offset - lit(axis, level), ray - lit(axis, climb)
        radius = foot_radius + flare * level
        a = dot(outward, outward) - (flare * climb) ** 2
        b = dot(out, outward) - radius * flare * climb
        square = b**2 - a * (dot(out, out) - radius**2)
        side = (-b - np.sqrt(abs(square))) / a
        on_side = (square > 0) & (abs(level + side * climb - length / 2) < length / 2)
        cap = (np.where(climb < 0, length, 0) - level) / climb
        spoke = out + lit(outward, cap)
        on_cap = dot(spoke, spoke) < np.where(climb < 0, head_radius, foot_radius) ** 2
        distance = np.where(on_cap, cap, np.where(on_side, side, np.inf))
        slope = unit(unit(out + lit(outward, side)) - flare * axis)
        normal = np.where(on_cap[:, None], lit(axis, -np.sign(climb)), slope)
        return np.where(distance > NEAR, distance, np.inf), normal

    return hit


def group(parts: Sequence[Shape], centre: ArrayLike, radius: float) -> Shape:
    """Shapes that lie within one sphere. Rays that miss the sphere skip them all."""

    def hit(origin: Field, ray: Field) -> tuple[Field, Field]:
        offset = np.subtract(origin, centre)
        close = dot(offset, offset) - dot(offset, ray) ** 2 < radius**2
        distance, normal = np.full(len(ray), np.inf), np.zeros_like(ray)
        if close.any():
            distance[close], normal[close], _ = _nearest(parts, origin[close], ray[close])
        return distance, normal

    return hit


def _nearest(shapes: Sequence[Shape], origin: Field, ray: Field) -> tuple[Field, Field, Field]:
    """Each ray's first hit: its distance, its normal and the number of the shape, or -1."""
    nearest, normals, which = np.full(len(ray), np.inf), np.zeros_like(ray), -np.ones(len(ray))
    for number, shape in enumerate(shapes):
        distance, normal = shape(origin, ray)
        closer = distance < nearest
        nearest[closer], normals[closer], which[closer] = distance[closer], normal[closer], number
    return nearest, normals, which


@dataclass(frozen=True)
class World:
    things: Sequence[Thing]
    sky: Pattern
    """The colour in each direction."""
    lamp: tuple[float, float, float]

    def trace(self, origin: Field, ray: Field, bounces: int = 2) -> Field:
        shapes = [thing.shape for thing in self.things]
        distance, normal, which = _nearest(shapes, origin, ray)
        colour, point = self.sky(ray), origin + lit(ray, np.where(which < 0, 0, distance))
        gloss, mirror = np.zeros((2, len(ray)))
        for number, thing in enumerate(self.things):
            mine = which == number
            paint = thing.paint
            colour[mine] = rgb(paint) if isinstance(paint, str) else paint(point[mine])
            gloss[mine], mirror[mine] = thing.gloss, thing.mirror
        point += 10 * NEAR * normal
        to_lamp, bounce = unit(self.lamp - point), ray - 2 * lit(normal, dot(ray, normal))
        bright = _nearest(shapes, point, to_lamp)[0] > np.linalg.norm(self.lamp - point, axis=1)
        light = lit(rgb("#d8c4a0"), bright * dot(normal, to_lamp).clip(0))
        light += lit(rgb("#686478"), 1 + normal @ (-0.2, 0.15, 0.1))
        shaded = colour * light
        if bounces and (shiny := mirror > 0).any():
            seen = self.trace(point[shiny], bounce[shiny], bounces - 1)
            shaded[shiny] += lit(seen - shaded[shiny], mirror[shiny])
        shaded += (gloss * bright * dot(bounce, to_lamp).clip(0) ** 40)[:, None]
        return np.where(which[:, None] < 0, colour, shaded)
