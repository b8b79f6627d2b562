"""A user's 3D model, as triangles ready to draw."""

import contextlib
import io
import logging
import re
import warnings
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from win95maze.base.errors import BadInputError, check_memory
from win95maze.base.files import decode_text, read_bytes
from win95maze.engine.theme.meshes import MODEL_SUFFIXES, Mesh
from win95maze.media.models.bake import baked, rough_colours
from win95maze.media.models.glb import Glb
from win95maze.media.models.gltf import as_glb
from win95maze.media.models.model_files import ModelFiles
from win95maze.media.models.obj import obj_text, obj_triangles, read_obj
from win95maze.media.models.paint import PLAIN, Floats, Paint, from_0_to_1
from win95maze.media.models.simplify import Triangles, fans, simplified, tidied, with_normals

MOST_BYTES = 256 * 2**20
MOST_TRIANGLES = 2_000_000
MOST_DRAWN = 20_000
"""A model with more triangles is simplified: several may be in view on a CPU renderer."""

_KEPT_FOR_TEXTURES = 2_000
"""The triangles that simplifying leaves unused, so that large textured ones can be cut up."""
_STL_HEADER, _STL_TRIANGLE = 84, 50

logging.getLogger("trimesh").addHandler(logging.NullHandler())


def load_model(path: Path) -> Mesh:
    """Read a model file: y up, centred, of radius 1, and with its colours if it has any."""
    if path.suffix.lower() not in MODEL_SUFFIXES:
        raise BadInputError(f"{path} is not an OBJ, STL, PLY or glTF: export it as one of those")
    format = path.suffix.lower().removeprefix(".")
    data = read_bytes(path, MOST_BYTES)
    if format.startswith("gl") and re.search(rb'"extensionsRequired"[^\]]*(draco|meshopt)', data):
        raise BadInputError(f"{path} is compressed: export it without Draco or meshopt")
    try:
        with warnings.catch_warnings(action="ignore"):
            files = ModelFiles(path)
            return _drawn(path, *_READERS[format](path, data, files), files)
    except BadInputError:
        raise
    except Exception as error:  # trimesh raises many kinds, and none says much about the file.
        check_memory(error, f"read {path}")
        raise BadInputError(f"{path} is not a sound {format.upper()}: export it again") from None


def _drawn(path: Path, triangles: Triangles, paint: Paint, files: ModelFiles) -> Mesh:
    if not np.isfinite(triangles).all():
        raise BadInputError(f"{path} has coordinates that are not numbers: export it again")
    triangles, kept = tidied(triangles)
    own = None if paint.is_plain() else paint.of(kept)
    if len(triangles) > MOST_DRAWN:
        spare = _KEPT_FOR_TEXTURES if paint.is_textured() else 0
        coarse = simplified(triangles, MOST_DRAWN - spare)
        triangles = coarse.triangles
        own = own and coarse.painted(own, rough_colours(own, files.textures))
    if not len(triangles):
        raise BadInputError(
            f"{path} has no surface to draw: it is empty, damaged, or only points and lines"
        )
    rows = with_normals(triangles)
    return baked(rows, own, files.textures, MOST_DRAWN).astype(np.float32) if own else rows


def _check_count(path: Path, triangles: int) -> None:
    if triangles > MOST_TRIANGLES:
        raise BadInputError(
            f"{path} is over the limit of {MOST_TRIANGLES:,} triangles: decimate it"
        )


def _obj(path: Path, data: bytes, files: ModelFiles) -> tuple[Triangles, Paint]:
    text = obj_text(data)
    _check_count(path, obj_triangles(text, MOST_TRIANGLES))
    return read_obj(path, text, files)


def _glb(path: Path, data: bytes, files: ModelFiles) -> tuple[Triangles, Paint]:
    glb = Glb(data, files)
    _check_count(path, glb.declared_triangles())
    placed = glb.placed()
    _check_count(path, sum(len(mesh.faces) for _, mesh in placed))
    return glb.joined(placed)


def _gltf(path: Path, data: bytes, files: ModelFiles) -> tuple[Triangles, Paint]:
    return _glb(path, as_glb(path, data, files, MOST_BYTES), files)


def _stl(path: Path, data: bytes, _: ModelFiles) -> tuple[Triangles, Paint]:
    """An STL is plain: programs disagree on what a triangle's two spare bytes mean."""
    faces = int.from_bytes(data[_STL_HEADER - 4 : _STL_HEADER], "little")
    end = _STL_HEADER + faces * _STL_TRIANGLE
    binary = faces and end <= len(data)
    _check_count(path, faces if binary else data.count(b"endfacet"))
    import trimesh  # It costs a tenth of a second and 20 MB.

    # trimesh reads only UTF-8, and no padding after a binary STL.
    file = io.BytesIO(data[:end] if binary else decode_text(data).encode())
    meshes = trimesh.load_scene(file, "stl", process=False).geometry.values()
    parts = [mesh.vertices[mesh.faces] for mesh in meshes if len(mesh.faces)]
    triangles = np.concatenate([np.empty((0, 3, 3)), *parts])
    _check_count(path, len(triangles))
    upright = triangles[..., [0, 2, 1]] * (1, 1, -1)  # It is made for printers, whose z is up.
    return upright, Paint.untextured(len(upright))


def _ply(path: Path, data: bytes, _: ModelFiles) -> tuple[Triangles, Paint]:
    """Use the file's own tables: in trimesh's mesh, colours go astray if it has quads or UVs."""
    declared = re.search(rb"element face +(\d{1,18})", data[:10_000])
    _check_count(path, int(declared[1]) if declared else 0)
    from trimesh.exchange.ply import load_ply

    header, end, body = data.partition(b"end_header")
    file = io.BytesIO(header.decode("ascii", errors="ignore").encode() + end + body)
    ply = load_ply(file, fix_texture=False, skip_materials=True)
    tables = ply.get("metadata", {}).get("_ply_raw", {})
    if "faces" not in ply:
        if not tables.get("tristrips", {}).get("length"):
            return np.empty((0, 3, 3)), Paint.untextured(0)
        vertices = _strips(path, *_ply_polygons(tables["tristrips"]))
        own = _ply_colours(tables["vertex"])
        paint = Paint.untextured(len(vertices), PLAIN if own is None else own[vertices])
        return ply["vertices"].astype(float)[vertices], paint
    sizes, corners = _ply_polygons(tables["face"])
    _check_count(path, np.maximum(sizes - 2, 0).sum())
    faces, polygons = fans(sizes)
    vertices = corners.astype(np.intp)[faces]
    by_vertex, by_face = _ply_colours(tables["vertex"]), _ply_colours(tables["face"])
    colours: Floats | float = PLAIN
    # Where there are both, one is often a default that is the same all over.
    if by_vertex is not None and (by_face is None or np.ptp(by_vertex, axis=0).any()):
        colours = by_vertex[vertices]
    elif by_face is not None:
        colours = by_face[polygons, None]
    return ply["vertices"].astype(float)[vertices], Paint.untextured(len(faces), colours)


def _strips(path: Path, sizes: NDArray[np.intp], corners: NDArray[Any]) -> NDArray[np.intp]:
    """The vertices of each triangle in these strips. A -1 among the corners begins a new one."""
    corners = np.insert(corners.astype(np.intp), sizes.cumsum(), -1)
    is_whole = (corners[:-2] >= 0) & (corners[1:-1] >= 0) & (corners[2:] >= 0)
    _check_count(path, int(np.count_nonzero(is_whole)))
    firsts = np.flatnonzero(is_whole)
    breaks = np.append(-1, np.flatnonzero(corners < 0))
    turned = (firsts - breaks[np.searchsorted(breaks, firsts) - 1] - 1) % 2  # Every other one.
    return corners[np.column_stack([firsts + turned, firsts + 1 - turned, firsts + 2])]


def _ply_polygons(table: dict[str, Any]) -> tuple[NDArray[np.intp], NDArray[Any]]:
    """How many corners each face has, and all their vertices' numbers in turn."""
    names = [name for name in table["properties"] if name in ("vertex_indices", "vertex_index")]
    polygons = table["data"][(names or [*table["properties"]])[0]]
    if polygons.dtype.names:  # In a binary file, each has its length beside it.
        polygons = polygons["f1"]
    if polygons.dtype == object:
        return np.array([len(polygon) for polygon in polygons]), np.concatenate(polygons)
    return np.full(len(polygons), polygons.shape[1]), polygons.ravel()


def _ply_colours(table: dict[str, Any]) -> Floats | None:
    for names in ("red green blue", "diffuse_red diffuse_green diffuse_blue", "r g b"):
        with contextlib.suppress(KeyError, ValueError, TypeError):
            columns = np.column_stack([table["data"][name] for name in names.split()])
            return np.nan_to_num(from_0_to_1(columns.reshape(len(columns), 3)), nan=PLAIN)
    return None


_READERS = {"obj": _obj, "stl": _stl, "ply": _ply, "glb": _glb, "gltf": _gltf}
