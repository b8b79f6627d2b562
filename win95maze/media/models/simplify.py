"""Preparing a user's model: fitting it to the unit sphere, thinning it and giving it normals."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from win95maze.media.models.paint import NO_TEXTURE, Floats, Paint

Triangles = NDArray[np.float64]
"""Coordinates, indexed by triangle, corner and axis."""

_CREASE = math.cos(math.radians(40))
"""Faces that meet more sharply than this keep their edge. An icosahedron's just do."""
_WELD = 2**19
"""Corners this near, as cells of a grid across the radius, are one vertex."""
_MOST_NEIGHBOURS = 32


class Simplified(NamedTuple):
    """A model with fewer triangles, and how it came from the original."""

    triangles: Triangles
    origins: NDArray[np.intp]
    """The original triangle that each one was, before its corners moved."""
    cells: NDArray[np.intp]
    """For each corner of the original, a number that it shares with those it was merged with."""
    large: NDArray[np.bool_]
    """Whether each triangle is so long that the merging has hardly changed it."""

    def painted(self, paint: Paint, colours: Floats) -> Paint:
        """Large triangles keep their paint. The rest blend the colours of the merged corners."""
        own = paint.of(self.origins)
        blended = _means(colours.reshape(-1, 3), self.cells.ravel())[self.cells[self.origins]]
        return Paint(
            np.where(self.large[:, None, None], own.colours, blended),
            own.uv,
            np.where(self.large, own.texture, NO_TEXTURE),
        )


def fans(sizes: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Cut polygons with so many corners into triangles.

    Return each triangle's corners, counting through all the polygons' in turn, and its polygon.
    """
    counts = np.maximum(sizes - 2, 0)
    polygons = np.repeat(np.arange(len(sizes)), counts)
    first = (sizes.cumsum() - sizes)[polygons]
    step = np.arange(len(polygons)) - (counts.cumsum() - counts)[polygons]
    return np.stack([first, first + step + 1, first + step + 2], axis=1), polygons


def tidied(triangles: Triangles) -> tuple[Triangles, NDArray[np.intp]]:
    """The triangles that have an area, centred and of radius 1, and which ones they were."""
    triangles = _fitted(triangles)
    kept = np.flatnonzero(_has_area(triangles))
    triangles = triangles[kept]
    return _fitted(triangles), kept


def simplified(triangles: Triangles, most: int) -> Simplified:
    """A tidied model in at most so many triangles. There may be none left."""
    cells = math.sqrt(most)
    while len((coarse := _clustered(triangles, cells)).triangles) > most:
        cells *= min(0.9, math.sqrt(most / len(coarse.triangles)))
    return coarse._replace(triangles=_fitted(coarse.triangles))


def welded(corners: Floats) -> NDArray[np.intp]:
    """Number the corners, so that those in one place share a number."""
    return _vertices(corners, _WELD)


def edge_lengths(triangles: Floats) -> Floats:
    """The distance from each corner to the next."""
    lengths: Floats = np.linalg.norm(np.roll(triangles, -1, axis=1) - triangles, axis=2)
    return lengths


def with_normals(triangles: Triangles) -> NDArray[np.float32]:
    """Rows of position and normal: smooth over gentle bends, and flat at creases."""
    corners = triangles.reshape(-1, 3)
    vertices = welded(corners)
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


def _clustered(triangles: Triangles, cells: float) -> Simplified:
    """Merge the corners in each cell of a grid, and drop the triangles that collapse."""
    corners = triangles.reshape(-1, 3)
    vertices = _vertices(corners, cells)
    centres = _means(corners, vertices)
    faces = vertices.reshape(-1, 3)
    kept = np.flatnonzero((faces != np.roll(faces, 1, axis=1)).all(axis=1))
    kept = kept[np.unique(np.sort(faces[kept], axis=1), axis=0, return_index=True)[1]]
    kept = kept[_has_area(centres[faces[kept]])]
    large = edge_lengths(triangles[kept]).max(axis=1) > 2 / cells
    return Simplified(centres[faces[kept]], kept, faces, large)


def _means(rows: Floats, groups: NDArray[np.intp]) -> NDArray[np.float64]:
    sums = np.stack([np.bincount(groups, column) for column in rows.T], axis=1)
    return sums / np.bincount(groups)[:, None]


def _vertices(corners: Floats, cells: float) -> NDArray[np.intp]:
    """Number the corners, so that those in one cell of a grid share a number."""
    x, y, z = np.rint((corners + 1) * cells).astype(np.int64).T
    return np.unique(x << 42 | y << 21 | z, return_inverse=True)[1]


def _has_area(triangles: Triangles) -> NDArray[np.bool_]:
    has: NDArray[np.bool_] = np.abs(_crossed(triangles)).max(axis=1) > 1e-15
    return has


def _crossed(triangles: Triangles) -> NDArray[np.float64]:
    return np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])


def _unit(vectors: NDArray[np.float64]) -> NDArray[np.float64]:
    unit: NDArray[np.float64] = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
    return unit
