"""Model the solids and the games' pieces, and write them to meshes/.

Every mesh has y up, is centred, fits a sphere of radius 1 and winds counter-clockwise from outside.
"""

from collections.abc import Callable
from itertools import combinations, product
from pathlib import Path

import numpy as np
import trimesh
from trimesh import Trimesh

from art.paint import Field

MESHES = Path(__file__).resolve().parent.parent / "meshes"
GOLDEN = (1 + 5**0.5) / 2


def convex(corners: Field) -> Trimesh:
    """The flat-shaded hull of a few corners round the origin; trimesh's own hull needs scipy."""
    faces: dict[tuple[int, ...], Field] = {}
    for a, b, c in combinations(corners, 3):
        normal = np.cross(b - a, c - a)
        normal *= np.sign(normal @ a)
        heights = (corners - a) @ normal
        if normal.any() and heights.max() < 1e-9:
            faces[tuple(np.flatnonzero(heights > -1e-9))] = normal / np.linalg.norm(normal)
    triangles = []
    for members, normal in faces.items():
        face = corners[list(members)]
        spokes = face - face.mean(0)
        face = face[
            np.argsort(np.arctan2(np.cross(spokes[0], spokes) @ normal, spokes @ spokes[0]))
        ]
        triangles += [face[[0, n, n + 1]] for n in range(1, len(face) - 1)]
    points = np.concatenate(triangles)
    return Trimesh(points, np.arange(len(points)).reshape(-1, 3), process=False)


def signed_cycles(*corner: float) -> Field:
    """A corner with every choice of signs and every rotation of its axes."""
    signed = np.array(list(product((1, -1), repeat=3))) * corner
    return np.unique(np.concatenate([np.roll(signed, n, 1) for n in range(3)]) + 0.0, axis=0)


def tetrahedron() -> Trimesh:
    corners = signed_cycles(1, 1, 1)
    return convex(corners[corners.prod(1) > 0])


def dodecahedron() -> Trimesh:
    return convex(np.concatenate([signed_cycles(1, 1, 1), signed_cycles(0, 1 / GOLDEN, GOLDEN)]))


MODELS: dict[str, Callable[[], Trimesh]] = {
    "tetrahedron": tetrahedron,
    "octahedron": lambda: convex(signed_cycles(1, 0, 0)),
    "dodecahedron": dodecahedron,
    "icosahedron": lambda: convex(signed_cycles(0, 1, GOLDEN)),
    "cube": lambda: convex(signed_cycles(1, 1, 1)),
    "sphere": lambda: trimesh.creation.icosphere(3),
}


def as_obj(mesh: Trimesh) -> str:
    """Only `v`, `vn` and `f` lines, so that the screensaver can read them without trimesh."""
    points = mesh.vertices - mesh.bounds.mean(0)
    points /= np.linalg.norm(points, axis=1).max()
    normals = np.zeros_like(points)
    np.add.at(normals, mesh.faces, mesh.face_normals[:, None] * mesh.face_angles[..., None])
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    lines = [f"v {x:g} {y:g} {z:g}" for x, y, z in points.round(4) + 0.0]
    lines += [f"vn {x:g} {y:g} {z:g}" for x, y, z in normals.round(3) + 0.0]
    lines += [f"f {a}//{a} {b}//{b} {c}//{c}" for a, b, c in mesh.faces + 1]
    return "\n".join(lines) + "\n"


def main() -> None:
    for name, model in MODELS.items():
        (MESHES / f"{name}.obj").write_text(as_obj(model()), newline="\n")


if __name__ == "__main__":
    main()
