"""A user's 3D model, as triangles ready to draw."""

import io
import json
import logging
import re
import warnings
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from win95maze.base.errors import BadInputError
from win95maze.base.files import decode_text, read_bytes
from win95maze.look.simplify import Triangles, simplified, with_normals

MOST_BYTES = 256 * 2**20
MOST_TRIANGLES = 2_000_000
MOST_DRAWN = 20_000
"""A model with more triangles is simplified: several may be in view on a CPU renderer."""

_FORMATS = ("obj", "stl", "ply", "glb")
_STL_HEADER, _STL_TRIANGLE = 84, 50
_GL_TRIANGLES = 4
"""The modes below it are points and lines."""

logging.getLogger("trimesh").addHandler(logging.NullHandler())


def load_model(path: Path) -> NDArray[np.float32]:
    """Read a model file as a Mesh: y up, centred, and of radius 1."""
    format = path.suffix.lower().removeprefix(".")
    if format not in _FORMATS:
        raise BadInputError(f"{path} is not an OBJ, STL, PLY or GLB: export it as one of those")
    data = read_bytes(path, MOST_BYTES)
    if format == "glb" and re.search(rb'"extensionsRequired"[^\]]*(draco|meshopt)', data):
        raise BadInputError(f"{path} is compressed: export it without Draco or meshopt")
    try:
        with warnings.catch_warnings(action="ignore"):
            _check_count(path, _declared_triangles(data, format))
            triangles = _triangles(path, _as_trimesh_likes(data, format), format)
    except BadInputError:
        raise
    except MemoryError:
        raise BadInputError(f"{path} is too big for this machine's memory: decimate it") from None
    except Exception:  # trimesh raises many kinds, and none says much about the file.
        raise BadInputError(f"{path} is not a sound {format.upper()}: export it again") from None
    if not np.isfinite(triangles).all():
        raise BadInputError(f"{path} has coordinates that are not numbers: export it again")
    if format == "stl":  # Made for printers, whose z is up.
        triangles = triangles[..., [0, 2, 1]] * (1, 1, -1)
    drawn = simplified(triangles, MOST_DRAWN)
    if not len(drawn):
        raise BadInputError(
            f"{path} has no surface to draw: it is empty, damaged, or only points and lines"
        )
    return with_normals(drawn)


def _check_count(path: Path, triangles: int) -> None:
    if triangles > MOST_TRIANGLES:
        raise BadInputError(
            f"{path} is over the limit of {MOST_TRIANGLES:,} triangles: decimate it"
        )


def _declared_triangles(data: bytes, format: str) -> int:
    """The least number of triangles in a file, found without parsing them."""
    if format == "obj":
        return _obj_triangles(decode_text(data))
    if format == "ply":
        declared = re.search(rb"element face +(\d{1,18})", data[:10_000])
        return int(declared[1]) if declared else 0
    if format == "stl":
        return _binary_stl_faces(data) or data.count(b"endfacet")
    return _glb_triangles(data)


def _obj_triangles(text: str) -> int:
    triangles = 0
    for face in re.finditer(r"\n[ \t]*f[ \t]([^\n#\\]*)", text):
        triangles += len(face[1].split()) - 2
        if triangles > MOST_TRIANGLES:
            break
    return triangles


def _glb_triangles(data: bytes) -> int:
    """The triangles in a GLB, counting each mesh once, though the scene may place it many times."""
    header = json.loads(data[20 : 20 + int.from_bytes(data[12:16], "little")])
    parts = [part for mesh in header.get("meshes", ()) for part in mesh["primitives"]]
    surfaces = (part for part in parts if part.get("mode", _GL_TRIANGLES) >= _GL_TRIANGLES)
    corners = (part.get("indices", part["attributes"].get("POSITION")) for part in surfaces)
    return sum(header["accessors"][index]["count"] // 3 for index in corners if index is not None)


def _binary_stl_faces(data: bytes) -> int:
    """The triangles that a binary STL declares, or 0 if the file is text."""
    faces = int.from_bytes(data[_STL_HEADER - 4 : _STL_HEADER], "little")
    return faces if _STL_HEADER + faces * _STL_TRIANGLE <= len(data) else 0


def _as_trimesh_likes(data: bytes, format: str) -> bytes:
    """The file tidied for trimesh, which reads only UTF-8, and no padding after a binary STL."""
    if format == "obj":
        return _bare_obj(decode_text(data)).encode()
    if format == "stl":
        faces = _binary_stl_faces(data)
        return data[: _STL_HEADER + faces * _STL_TRIANGLE] if faces else decode_text(data).encode()
    if format == "ply":
        header, end, body = data.partition(b"end_header")
        return header.decode("ascii", errors="ignore").encode() + end + body
    return data


def _bare_obj(text: str) -> str:
    """An OBJ's positions and faces. trimesh misreads indents, comments and relative indices."""
    lines, vertices = [], 0
    for line in re.sub(r"/\S*|#.*", "", text).replace("\\\n", " ").split("\n"):
        words = line.split() or [""]
        if words[0] == "v":
            vertices += 1
            lines.append(" ".join(words[:4]))
        elif words[0] == "f":
            if "-" in line:
                words[1:] = (str(n + vertices + 1 if n < 0 else n) for n in map(int, words[1:]))
            lines.append(" ".join(words))
    return "\n".join(lines)


def _triangles(path: Path, data: bytes, format: str) -> Triangles:
    import trimesh  # It costs a tenth of a second and 20 MB.

    scene = trimesh.load_scene(io.BytesIO(data), format, process=False, skip_materials=True)
    placed = [
        (np.asarray(transform), mesh)
        for transform, name in map(scene.graph.get, scene.graph.nodes_geometry)
        if isinstance(mesh := scene.geometry.get(str(name)), trimesh.Trimesh) and len(mesh.faces)
    ]
    _check_count(path, sum(len(mesh.faces) for _, mesh in placed))
    parts = [np.empty((0, 3, 3))]
    for transform, mesh in placed:
        mirrored = np.linalg.det(transform[:3, :3]) < 0
        faces = mesh.faces[:, ::-1] if mirrored else mesh.faces
        parts.append(trimesh.transform_points(mesh.vertices, transform)[faces])
    return np.concatenate(parts)
