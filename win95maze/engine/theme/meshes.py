"""Reading our own baked meshes. They use so little of OBJ that trimesh's import can be spared."""

import numpy as np
from numpy.typing import NDArray

from win95maze.base.folders import assets

Mesh = NDArray[np.float32]
"""A row for each corner, and three rows a triangle: position, then normal. Its radius is 1.

A model with colours of its own has three more columns: sRGB red, green and blue, from 0 to 1.
"""

MODEL_SUFFIXES = (".obj", ".stl", ".ply", ".glb", ".gltf")
"""The kinds of file that a user's own model can come in."""

_MOST_TO_EXAMINE = 150


def read_mesh(name: str) -> Mesh:
    rows: dict[str, list[list[str]]] = {"v": [], "vn": [], "f": []}
    for line in (assets("meshes") / f"{name}.obj").read_text().splitlines():
        if (words := line.split()) and words[0] in rows:
            rows[words[0]].append(words[1:])
    vertices = np.hstack([np.array(rows["v"], np.float32), np.array(rows["vn"], np.float32)])
    return vertices[[int(corner.split("/")[0]) - 1 for face in rows["f"] for corner in face]]


def is_convex(triangles: Mesh) -> bool:
    """Whether a small mesh is closed, and has no corner in front of any face."""
    if len(triangles) > _MOST_TO_EXAMINE:
        return False
    corners = triangles[:, :3]
    first, second, third = corners[0::3], corners[1::3], corners[2::3]
    outward = np.cross(second - first, third - first)
    heights = np.einsum("fk,cfk->cf", outward, corners[:, None] - first)
    return bool(heights.max() < 1e-3 and np.abs(outward.sum(axis=0)).max() < 1e-3)
