"""A part of a model: triangles with a normal and a colour at each vertex. y is up."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from art.paint import Field, rgb
from numpy.typing import ArrayLike, NDArray

Faces = NDArray[np.int64]


@dataclass(frozen=True)
class Part:
    points: Field
    normals: Field
    colours: Field
    faces: Faces

    def moved(self, x: float = 0, y: float = 0, z: float = 0) -> "Part":
        return replace(self, points=self.points + np.array((x, y, z)))

    def scaled(self, *factors: float) -> "Part":
        """Scaled by one factor, or by one for each axis. A negative factor mirrors it."""
        scale = np.broadcast_to(factors, 3)
        faces = self.faces if scale.prod() > 0 else self.faces[:, ::-1]
        return Part(self.points * scale, unit(self.normals / scale), self.colours, faces)

    def turned(self, axis: str, degrees: float) -> "Part":
        """Turned anticlockwise about "x", "y" or "z", as seen from that axis's positive end."""
        cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
        about_x = np.array([(1, 0, 0), (0, cos, sin), (0, -sin, cos)])
        turn = np.roll(about_x, "xyz".index(axis), (0, 1))
        return replace(self, points=self.points @ turn, normals=self.normals @ turn)

    def painted(self, paint: "str | Field | Paint") -> "Part":
        if isinstance(paint, str):
            paint = rgb(paint)
        colours = paint(self) if callable(paint) else paint
        return replace(self, colours=np.broadcast_to(colours, self.points.shape))

    def skylit(self, amount: float) -> "Part":
        """With its normals tipped up, to stand in for light that bounces or shines through."""
        return replace(self, normals=unit(self.normals + np.array((0, amount, 0))))

    def paired(self) -> "Part":
        """The part, and its mirror image in the plane z = 0."""
        return joined(self, self.scaled(1, 1, -1))

    def around(self, copies: int) -> "Part":
        """Copies at even steps round the y axis."""
        return joined(*(self.turned("y", 360 * n / copies) for n in range(copies)))

    def clipped(self, values: Field) -> "Part":
        """What is left where a value, given for each vertex and blended between, is positive."""
        vertices = list(np.hstack([self.points, self.normals, self.colours]))
        faces = []
        for face in self.faces.tolist():
            outline = []
            for a, b in zip(face, face[1:] + face[:1], strict=True):
                if values[a] > 0:
                    outline.append(a)
                if (values[a] > 0) != (values[b] > 0):
                    share = values[a] / (values[a] - values[b])
                    outline.append(len(vertices))
                    vertices.append(vertices[a] + share * (vertices[b] - vertices[a]))
            faces += [(outline[0], *pair) for pair in pairwise(outline[1:])]
        points, normals, colours = np.hsplit(np.array(vertices), 3)
        return Part(points, unit(normals), colours, np.array(faces))

    def faceted(self) -> "Part":
        """With every triangle shaded flat."""
        corners = self.faces.ravel()
        flat = smooth(self.points[corners], np.arange(len(corners)).reshape(-1, 3))
        return flat.painted(self.colours[corners])


Paint = Callable[[Part], Field]
"""Gives a colour for each vertex of a part."""


def unit(vectors: ArrayLike) -> Field:
    lengths = np.linalg.norm(np.asarray(vectors), axis=-1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, 1e-12))


def smooth(points: Field, faces: Faces) -> Part:
    """A white part, shaded smoothly across shared vertices. Faces with no area are left out."""
    first, second, third = points[faces.T]
    outward = np.cross(second - first, third - first)
    has_area = np.linalg.norm(outward, axis=1) > 1e-10
    normals = np.zeros_like(points)
    np.add.at(normals, faces[has_area], unit(outward[has_area])[:, None])
    used, corners = np.unique(faces[has_area].ravel(), return_inverse=True)
    return Part(points[used], unit(normals[used]), np.ones((len(used), 3)), corners.reshape(-1, 3))


def joined(*parts: Part) -> Part:
    starts = np.cumsum([0, *(len(part.points) for part in parts[:-1])])
    return Part(
        np.concatenate([part.points for part in parts]),
        np.concatenate([part.normals for part in parts]),
        np.concatenate([part.colours for part in parts]),
        np.concatenate([part.faces + start for part, start in zip(parts, starts, strict=True)]),
    )
