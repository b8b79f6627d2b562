"""Model the solids, the landmarks and the games' pieces, and write them to meshes/.

Every mesh has y up, is centred, fits a sphere of radius 1 and winds counter-clockwise from outside.
The plain ones are modelled here. The coloured ones come from `modelling/`, and are centred only
in height, so that each keeps its own upright axis.
"""

from collections.abc import Callable
from itertools import combinations, product
from pathlib import Path

import numpy as np
import trimesh
from art.curves import spline
from art.paint import Field
from modelling import armour, dungeon, fountain, museum, nature, stag, sundial, treasure, trees
from modelling.part import Part
from trimesh import Trimesh

MESHES = Path(__file__).resolve().parent.parent / "meshes"
GOLDEN = (1 + 5**0.5) / 2

# The teapot: profiles of radius and height, and paths of x, y and radius.
# fmt: off
POT = ((0, 0.02), (0.5, 0.01), (0.62, 0), (0.64, 0.07), (0.84, 0.22), (0.99, 0.48), (0.98, 0.76),
       (0.83, 1.03), (0.61, 1.19), (0.6, 1.26), (0.54, 1.26), (0.48, 1.2), (0, 1.18))
LID = ((0, 1.2), (0.42, 1.21), (0.5, 1.27), (0.35, 1.37), (0.11, 1.44), (0.07, 1.5), (0.14, 1.58),
       (0.11, 1.67), (0, 1.7))
SPOUT = ((0.68, 0.44, 0.27), (1.08, 0.52, 0.21), (1.3, 0.78, 0.14), (1.42, 1.07, 0.1),
         (1.62, 1.26, 0.09))
HANDLE = ((-0.7, 0.95, 0.1), (-1.04, 1.1, 0.08), (-1.38, 1.12, 0.075), (-1.56, 0.86, 0.075),
          (-1.42, 0.53, 0.07), (-1.1, 0.36, 0.07), (-0.76, 0.32, 0.09))
# fmt: on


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


def tube(centres: Field, tangents: Field, radii: Field, sides: int) -> Trimesh:
    """Rings round a path in the plane z = 0; a ring of radius 0 closes an end."""
    outward = np.cross(tangents / np.linalg.norm(tangents, axis=1, keepdims=True), (0, 0, 1))
    angles = np.linspace(0, 2 * np.pi, sides, endpoint=False)[:, None]
    rings = outward[:, None] * np.cos(angles) + np.sin(angles) * (0, 0, 1)
    points = centres[:, None] + radii[:, None, None] * rings
    here = np.arange((len(centres) - 1) * sides).reshape(-1, sides)
    beside = np.roll(here, -1, 1)
    faces = np.stack([here, here + sides, beside, beside, here + sides, beside + sides], -1)
    mesh = Trimesh(points.reshape(-1, 3), faces.reshape(-1, 3))
    mesh.update_faces(mesh.nondegenerate_faces())
    return mesh


def lathe(profile: Field, sides: int) -> Trimesh:
    """Spin a profile of radii and heights, given from the bottom up, about y."""
    up = np.tile((0.0, 1, 0), (len(profile), 1))
    return tube(up * profile[:, 1:], up, profile[:, 0], sides)


def sweep(path: Field, sides: int, hollow: float) -> Trimesh:
    """A pipe along points of x, y and radius, whose far end is sunk by `hollow`."""
    centres, radii = path * (1, 1, 0), path[:, 2]
    tangents = np.gradient(centres, axis=0)
    order = [0, *range(len(path)), -1, -1]
    centres, tangents, radii = centres[order], tangents[order], radii[order]
    radii[[0, -2, -1]] *= (0, 0.75, 0)
    centres[-1] -= hollow * tangents[-1] / np.linalg.norm(tangents[-1])
    return tube(centres, tangents, radii, sides)


def teapot() -> Trimesh:
    parts = [
        lathe(spline(POT, 2), 32),
        lathe(spline(LID, 2), 24),
        sweep(spline(SPOUT, 4), 14, hollow=0.12),
        sweep(spline(HANDLE, 4), 10, hollow=0),
    ]
    return joined(parts)


def doughnut() -> Trimesh:
    angles = np.linspace(0, 2 * np.pi, 19)
    return lathe(np.stack([1 + 0.45 * np.cos(angles), 0.45 * np.sin(angles)], 1), 36)


def enemy() -> Trimesh:
    spike = lathe(np.array([(0, 0.5), (0.17, 0.5), (0.15, 0.57), (0.012, 0.98), (0, 1)]), 10)
    aims = [
        *signed_cycles(0, 1, GOLDEN),
        *signed_cycles(1, 1, 1),
        *signed_cycles(0, GOLDEN, 1 / GOLDEN),
    ]
    turns = [trimesh.geometry.align_vectors((0, 1, 0), aim) for aim in aims]  # type: ignore[no-untyped-call]
    ball = trimesh.creation.icosphere(2, radius=0.62)
    return joined([ball, *(spike.copy().apply_transform(turn) for turn in turns)])


def joined(parts: list[Trimesh]) -> Trimesh:
    points, faces = trimesh.util.append_faces([p.vertices for p in parts], [p.faces for p in parts])
    return Trimesh(points, faces, process=False)


MODELS: dict[str, Callable[[], Trimesh]] = {
    "tetrahedron": tetrahedron,
    "octahedron": lambda: convex(signed_cycles(1, 0, 0)),
    "dodecahedron": dodecahedron,
    "icosahedron": lambda: convex(signed_cycles(0, 1, GOLDEN)),
    "cube": lambda: convex(signed_cycles(1, 1, 1)),
    "sphere": lambda: trimesh.creation.icosphere(3),
    "doughnut": doughnut,
    "teapot": teapot,
    "enemy": enemy,
}
LANDMARKS: dict[str, Callable[[], Part]] = {
    "fountain": fountain.fountain,
    "fountain-frozen": fountain.frozen_fountain,
    "sundial": sundial.sundial,
    "statue": stag.statue,
    "tree": trees.tree,
    "tree-blossom": trees.blossom_tree,
    "tree-autumn": trees.autumn_tree,
    "tree-snow": trees.snowy_tree,
    "well": dungeon.well,
    "tomb": dungeon.tomb,
    "armour": armour.armour,
    "crystals": dungeon.crystals,
    "amphora": museum.amphora,
    "statue-marble": stag.marble_statue,
    "globe": museum.globe,
    "knot": museum.knot,
}
SOLIDS: dict[str, Callable[[], Part]] = {
    "acorn": nature.acorn,
    "apple": nature.apple,
    "pine-cone": nature.pine_cone,
    "flower": nature.flower,
    "snowflake": nature.snowflake,
    "ice-crystal": treasure.ice_crystal,
    "ruby": treasure.ruby,
    "emerald": treasure.emerald,
    "key": treasure.key,
    "crown": treasure.crown,
    "gilt-star": treasure.gilt_star,
    "jewelled-egg": treasure.jewelled_egg,
    "lyre": treasure.lyre,
    "obelisk": treasure.obelisk,
}
COLOURED = LANDMARKS | SOLIDS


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


def as_coloured_obj(model: Part) -> str:
    """As `as_obj`, with a colour after each position, and in few characters since these are large.

    Vertices that round to the same numbers are written once.
    """
    heights = model.points[model.faces, 1]
    points = model.points - (0, (heights.min() + heights.max()) / 2, 0)
    points /= np.linalg.norm(points[model.faces], axis=-1).max()
    rounded = np.hstack([points.round(3), model.colours.round(2), model.normals.round(2)]) + 0.0
    vertices, corners = np.unique(rounded[model.faces.ravel()], axis=0, return_inverse=True)
    lines = ["v {:g} {:g} {:g} {:g} {:g} {:g}".format(*row) for row in vertices[:, :6].tolist()]
    lines += [f"vn {x:g} {y:g} {z:g}" for x, y, z in vertices[:, 6:].tolist()]
    lines += [f"f {a} {b} {c}" for a, b, c in (corners.reshape(-1, 3) + 1).tolist()]
    return "\n".join(lines).replace("0.", ".") + "\n"


def main() -> None:
    for name, model in MODELS.items():
        (MESHES / f"{name}.obj").write_text(as_obj(model()), newline="\n")
    for name, coloured in COLOURED.items():
        (MESHES / f"{name}.obj").write_text(as_coloured_obj(coloured()), newline="\n")


if __name__ == "__main__":
    main()
