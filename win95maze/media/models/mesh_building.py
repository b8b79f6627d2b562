"""Building a Mesh from a model's parts: fitted to the unit sphere, simplified, and with normals."""

import math
import threading
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from win95maze.base.errors import BadInputError
from win95maze.engine.theme.meshes import Mesh, Submesh
from win95maze.media.models.part import GREY, Floats, Part, check_triangles

MOST_DRAWN = 20_000
"""A model with more triangles is simplified: several may be in view on a CPU renderer."""

_CREASE = math.cos(math.radians(40))
"""Faces that meet more sharply than this keep their edge. An icosahedron's just do."""
_MOST_NEIGHBOURS = 32
_BEND = np.array([0.21, 0.25, 0.23])
"""Each point moves by this times its distance squared. Under 0.5 long, it folds nothing over."""
_SIMPLIFYING = threading.Lock()
"""The library keeps its mesh in global variables, and the control panel loads in threads."""


class _Triangles(NamedTuple):
    positions: Floats
    paint: Floats
    """Each corner's red, green, blue, u and v."""
    parts: NDArray[np.intp]
    """The number of the Part that each came from."""


def build_mesh(path: Path, parts: list[Part]) -> Mesh:
    counts = [len(part.positions) for part in parts]
    check_triangles(path, sum(counts))
    positions, paint = np.empty((sum(counts), 3, 3)), np.empty((sum(counts), 3, 5), np.float32)
    for part, end in zip(parts, np.cumsum(counts), strict=True):
        rows = slice(end - len(part.positions), end)
        positions[rows], paint[rows, :, :3], paint[rows, :, 3:], _ = part
    if not np.isfinite(positions).all():
        raise BadInputError(f"{path} has coordinates that are not numbers: export it again")
    np.nan_to_num(paint, copy=False, nan=GREY)[..., :3].clip(0, 1, out=paint[..., :3])
    triangles = _tidied(_Triangles(positions, paint, np.arange(len(parts)).repeat(counts)))
    del positions, paint
    grid = 1024
    while len(triangles.parts) > MOST_DRAWN:  # The library can stop short, as at a fan of slivers.
        triangles, grid = _tidied(_simplified(triangles, grid)), grid // 2
    if not len(triangles.parts):
        raise BadInputError(
            f"{path} has no surface to draw: it is empty, damaged, or only points and lines"
        )

    columns = triangles.positions, _normals(triangles.positions), triangles.paint
    vertices = np.concatenate(columns, axis=2, dtype=np.float32)
    width = 6 if (vertices[..., 6:9] == GREY).all() else 9  # Without colours, or with.
    mesh = []
    for texture in dict.fromkeys(parts[number].texture for number in np.unique(triangles.parts)):
        rows = vertices[np.array([part.texture is texture for part in parts])[triangles.parts]]
        mesh.append(Submesh(rows.reshape(-1, 11)[:, : 11 if texture else width], texture))
    return mesh


def _tidied(triangles: _Triangles) -> _Triangles:
    """The triangles that have an area, centred and of radius 1."""
    positions = _fitted(triangles.positions)
    kept = np.abs(_crossed(positions)).max(axis=1) > 1e-15
    return _Triangles(_fitted(positions[kept]), triangles.paint[kept], triangles.parts[kept])


def _fitted(positions: Floats) -> Floats:
    if len(positions):
        positions -= positions.min(axis=(0, 1)) / 2 + positions.max(axis=(0, 1)) / 2
        positions /= np.abs(positions).max() or 1  # First, so that no square overflows.
        positions /= math.sqrt(np.einsum("tca,tca->tc", positions, positions).max()) or 1
    return positions


def _simplified(triangles: _Triangles, grid: int) -> _Triangles:
    """The triangles that are left once vertices are merged, with paint for their new corners."""
    areas = np.linalg.norm(_crossed(triangles.positions), axis=1)
    large = areas > 2 * areas.sum() / MOST_DRAWN
    moved_to = _merged_corners(triangles.positions, large, grid)
    kept = _are_distinct(moved_to)
    positions = triangles.positions.reshape(-1, 3)[moved_to[kept]]
    paint = triangles.paint.reshape(-1, 5)[moved_to[kept]]
    old = _Triangles(triangles.positions[kept], triangles.paint[kept], triangles.parts[kept])

    # The colour is the mean of the corners that were merged, within one Part.
    groups = np.unique(moved_to << 32 | triangles.parts[:, None], return_inverse=True)[1].ravel()
    for channel in range(3):
        means = np.bincount(groups, triangles.paint[..., channel].ravel()) / np.bincount(groups)
        paint[..., channel] = means[groups.reshape(-1, 3)[kept]]
    # A corner keeps its old place in the texture if the new one is across a seam.
    uv_scale = _perimeters(old.paint[..., 3:]) / _perimeters(old.positions)
    reach = 3 * uv_scale[:, None] * np.linalg.norm(positions - old.positions, axis=2)
    at_seam = np.linalg.norm((paint - old.paint)[..., 3:], axis=2) > reach
    paint[at_seam, 3:] = old.paint[at_seam, 3:]
    return _Triangles(positions, np.where(large[kept, None, None], old.paint, paint), old.parts)


def _merged_corners(positions: Floats, large: NDArray[np.bool_], grid: int) -> NDArray[np.intp]:
    """For each corner, the number of the corner that it moves to, to leave MOST_DRAWN triangles."""
    import fast_simplification

    first_corners, vertices = _welded(positions.reshape(-1, 3), grid)
    faces, points = vertices.reshape(-1, 3), positions.reshape(-1, 3)[first_corners]
    # The library sees only shape, and flat areas cost it nothing to collapse. It would erase their
    # colours, and a flat panel altogether. So it gets no large triangles, and the rest are bent.
    small = faces[~large & _are_distinct(faces)]
    points += _BEND * np.square(points).sum(axis=1, keepdims=True)
    points *= 300  # Its thresholds are absolute, and on a small model it makes slivers.
    if len(small) <= (room := MOST_DRAWN - np.count_nonzero(large)):
        return first_corners[faces]
    with _SIMPLIFYING:
        new_points, new_faces, collapses = fast_simplification.simplify(
            points, small, target_count=room, return_collapses=True
        )
    merged, targets = np.arange(len(points)), points.copy()
    merged[collapses[:, 1]] = collapses[:, 0]
    while (merged != merged[merged]).any():
        merged = merged[merged]
    targets[merged[small][_are_distinct(merged[small])]] = new_points[new_faces]
    # Each group of merged vertices moves to its member nearest the library's choice of place.
    order = np.lexsort([np.linalg.norm(points - targets[merged], axis=1), merged])
    return first_corners[order[np.searchsorted(merged[order], merged)][faces]]


def _normals(positions: Floats) -> Floats:
    """Each corner's normal: smooth over gentle bends, and flat at creases."""
    _, vertices = _welded(positions.reshape(-1, 3), 2**19)
    order = np.argsort(vertices, kind="stable")
    vertices = vertices[order]
    faces = np.repeat(_unit(_crossed(positions)), 3, axis=0)[order]
    # Weighted by angle, a normal doesn't depend on how a flat face was cut up.
    onward, back = (_unit(np.roll(positions, turn, axis=1) - positions) for turn in (-1, 1))
    angles = np.arccos((onward * back).sum(axis=2).clip(-1, 1)).reshape(-1, 1)[order]
    weighted = faces * (angles + 1e-9)
    sums = weighted.copy()
    for gap in range(1, _MOST_NEIGHBOURS):  # The corners at one vertex now lie side by side.
        first = np.flatnonzero(vertices[gap:] == vertices[:-gap])
        first = first[(faces[first] * faces[first + gap]).sum(axis=1) > _CREASE]
        sums[first] += weighted[first + gap]
        sums[first + gap] += weighted[first]
    return _unit(sums)[np.argsort(order)].reshape(-1, 3, 3)


def _welded(corners: Floats, grid: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Join corners within 1/`grid`. Give each vertex's first corner, and each corner's vertex."""
    x, y, z = np.rint((corners + 1) * grid).astype(np.int64).T
    return np.unique(x << 42 | y << 21 | z, return_index=True, return_inverse=True)[1:]


def _are_distinct(faces: NDArray[np.intp]) -> NDArray[np.bool_]:
    return np.asarray((faces != np.roll(faces, 1, axis=1)).all(axis=1))


def _perimeters(triangles: Floats) -> Floats:
    return np.asarray(np.linalg.norm(triangles - np.roll(triangles, 1, axis=1), axis=2).sum(axis=1))


def _crossed(triangles: Floats) -> Floats:
    return np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])


def _unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))
