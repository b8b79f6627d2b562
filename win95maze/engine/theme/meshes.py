"""What a mesh is, and reading the built-in ones, which use only a little of OBJ."""

import functools
from typing import Any, Literal, NamedTuple

import msgspec
import numpy as np
from numpy.typing import DTypeLike, NDArray
from PIL import Image

from win95maze.base.folders import assets

Wrap = Literal["repeat", "mirror", "clamp"]
"""How a texture continues past its edge."""


class Texture(msgspec.Struct, frozen=True, eq=False):
    image: Image.Image
    wraps: tuple[Wrap, Wrap]
    """Across, and down."""


class Submesh(NamedTuple):
    """Triangles that are drawn with one call."""

    vertices: NDArray[np.float32]
    """Three rows a triangle. The columns are position and normal, then any sRGB colour from 0 to 1.

    With a texture, which that colour multiplies, u and v follow. (0, 0) is the image's top left.
    """
    texture: Texture | None = None


Mesh = list[Submesh]
"""A solid's shape, centred and of radius 1."""

MODEL_SUFFIXES = (".obj", ".stl", ".ply", ".glb", ".gltf")
"""The kinds of file that a user's own model can come in."""

_MOST_TO_EXAMINE = 150


@functools.cache
def read_mesh(name: str) -> Mesh:
    """A built-in mesh: its `v` lines, then a `vn` for each, then its triangles.

    A `v` may have a colour after its position.
    """
    text = (assets("meshes") / f"{name}.obj").read_text()
    first_normal, first_face = text.index("\nvn "), text.index("\nf ")
    points = _table(text[:first_normal].replace("v", ""), np.float32)
    normals = _table(text[first_normal:first_face].replace("vn", ""), np.float32)
    faces = _table(text[first_face:].replace("f", "").replace("//", " "), np.int32)
    # A corner is written as "7" or as "7//7", and both mean the seventh `v` and `vn`.
    corners = faces.reshape(3 * len(faces), -1)[:, 0] - 1
    return [Submesh(np.hstack([points[:, :3], normals, points[:, 3:]])[corners])]


def _table(text: str, dtype: DTypeLike) -> NDArray[Any]:
    """Lines of numbers, parsed in one call, since a mesh is first read during a frame."""
    return np.loadtxt(text.splitlines(), dtype)


def extent_of(mesh: Mesh) -> tuple[float, float, float]:
    """A mesh's lowest and highest y, and how far from its axis its lowest two fifths reach."""
    x, y, z = np.concatenate([submesh.vertices[:, :3] for submesh in mesh]).T
    low, high = float(y.min()), float(y.max())
    reach = np.hypot(x, z)[y <= low + 0.4 * (high - low)].max()
    return low, max(high, low + 1e-3), max(float(reach), 1e-3)


def is_convex(mesh: Mesh) -> bool:
    """Whether a small mesh is closed, and has no corner in front of any face."""
    corners = np.concatenate([submesh.vertices[:, :3] for submesh in mesh])
    if len(corners) > _MOST_TO_EXAMINE:
        return False
    first, second, third = corners[0::3], corners[1::3], corners[2::3]
    outward = np.cross(second - first, third - first)
    heights = np.einsum("fk,cfk->cf", outward, corners[:, None] - first)
    return bool(heights.max() < 1e-3 and np.abs(outward.sum(axis=0)).max() < 1e-3)
