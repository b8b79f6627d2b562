"""Preparing a user's model: fitting it to the unit sphere, thinning it and giving it normals."""

import math

import numpy as np
from numpy.typing import NDArray

Triangles = NDArray[np.float64]
"""Coordinates, indexed by triangle, corner and axis."""

_CREASE = math.cos(math.radians(40))
"""Faces that meet more sharply than this keep their edge. An icosahedron's just do."""
_WELD = 2**19
"""Corners this near, as cells of a grid across the radius, are one vertex."""
_MOST_NEIGHBOURS = 32


def simplified(triangles: Triangles, most: int) -> Triangles:
    """The model in at most so many triangles, centred and of radius 1. There may be none left."""
    fine = coarse = _fitted(_with_area(_fitted(triangles)))
    cells = math.sqrt(most)
    while len(coarse) > most:
        coarse = _clustered(fine, cells)
        cells *= min(0.9, math.sqrt(most / max(1, len(coarse))))
    return _fitted(coarse)


def with_normals(triangles: Triangles) -> NDArray[np.float32]:
    """Rows of position and normal: smooth over gentle bends, and flat at creases."""
    corners = triangles.reshape(-1, 3)
    vertices = _vertices(corners, _WELD)
    order = np.argsort(vertices, kind="stable")
    vertices = vertices[order]
    faces = np.repeat(_unit(_crossed(triangles)), 3, axis=0)[order]
    # Weighted by angle, a normal doesn't depend on how a flat face was cut up.
    onward, back = (_unit(np.roll(triangles, turn, axis=1) - triangles) for turn in (-1, 1))
    angles = np.arccos((onward * back).sum(axis=2).clip(-1, 1)).reshape(-1, 1)[order]
    weighted = faces * (angles + 1e-9)
    sums = weighted.copy()
    for gap in range(1, _MOST_NEIGHBOURS):  # The corners at one vertex now lie side by side.
        first = np.flatnonzero(vertices[gap:] == vertices[:-gap])
        first = first[(faces[first] * faces[first + gap]).sum(axis=1) > _CREASE]
        sums[first] += weighted[first + gap]
        sums[first + gap] += weighted[first]
    normals = np.empty_like(sums)
    normals[order] = _unit(sums)
    return np.hstack([corners, normals]).astype(np.float32)


def _fitted(triangles: Triangles) -> Triangles:
    if not len(triangles):
        return triangles
    middle = triangles.min(axis=(0, 1)) / 2 + triangles.max(axis=(0, 1)) / 2
    centred: Triangles = triangles - middle
    centred /= np.abs(centred).max() or 1  # First, so that no square overflows.
    centred /= math.sqrt(np.einsum("tca,tca->tc", centred, centred).max()) or 1
    return centred


def _clustered(triangles: Triangles, cells: float) -> Triangles:
    """Merge the corners in each cell of a grid, and drop the triangles that collapse."""
    corners = triangles.reshape(-1, 3)
    vertices = _vertices(corners, cells)
    sums = np.stack([np.bincount(vertices, axis) for axis in corners.T], axis=1)
    centres = sums / np.bincount(vertices)[:, None]
    faces = vertices.reshape(-1, 3)
    faces = faces[(faces != np.roll(faces, 1, axis=1)).all(axis=1)]
    _, different = np.unique(np.sort(faces, axis=1), axis=0, return_index=True)
    return _with_area(centres[faces[different]])


def _vertices(corners: NDArray[np.float64], cells: float) -> NDArray[np.intp]:
    """Number the corners, so that those in one cell of a grid share a number."""
    x, y, z = np.rint((corners + 1) * cells).astype(np.int64).T
    return np.unique(x << 42 | y << 21 | z, return_inverse=True)[1]


def _with_area(triangles: Triangles) -> Triangles:
    kept: Triangles = triangles[np.abs(_crossed(triangles)).max(axis=1) > 1e-15]
    return kept


def _crossed(triangles: Triangles) -> NDArray[np.float64]:
    return np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])


def _unit(vectors: NDArray[np.float64]) -> NDArray[np.float64]:
    unit: NDArray[np.float64] = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
    return unit
