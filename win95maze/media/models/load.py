"""Reading a model file in any of our formats."""

import io
import logging
import warnings
from pathlib import Path

from win95maze.base.errors import BadInputError, check_memory
from win95maze.base.files import decode_text, read_bytes
from win95maze.engine.theme.meshes import Mesh
from win95maze.media.models.gltf import read_gltf
from win95maze.media.models.mesh_building import build_mesh
from win95maze.media.models.obj import read_obj
from win95maze.media.models.part import MOST_BYTES, Part, check_triangles
from win95maze.media.models.ply import read_ply

_STL_HEADER_BYTES, _STL_TRIANGLE_BYTES = 84, 50

logging.getLogger("trimesh").addHandler(logging.NullHandler())


def load_model(path: Path) -> Mesh:
    """Read a model file: y up, centred, of radius 1, and with its colours and textures."""
    readers = {"OBJ": read_obj, "STL": _stl, "PLY": read_ply, "GLB": read_gltf, "GLTF": read_gltf}
    if (format := path.suffix[1:].upper()) not in readers:
        raise BadInputError(f"{path} is not an OBJ, STL, PLY or glTF: export it as one of those")
    try:
        with warnings.catch_warnings(action="ignore"):
            return build_mesh(path, readers[format](path, read_bytes(path, MOST_BYTES)))
    except (BadInputError, ImportError):
        raise
    except Exception as error:  # A damaged file can raise almost anything, in trimesh or here.
        check_memory(error, f"read {path}")
        raise BadInputError(f"{path} is not a valid {format}: export it again") from None


def _stl(path: Path, data: bytes) -> list[Part]:
    """An STL's triangles. It has no colours: programs disagree on where those would be."""
    count = int.from_bytes(data[_STL_HEADER_BYTES - 4 : _STL_HEADER_BYTES], "little")
    end = _STL_HEADER_BYTES + count * _STL_TRIANGLE_BYTES
    binary = count and end <= len(data)
    check_triangles(path, count if binary else data.count(b"endfacet"))
    import trimesh  # It costs a tenth of a second and 20 MB.

    # trimesh reads only UTF-8, and no padding after a binary STL.
    file = io.BytesIO(data[:end] if binary else decode_text(data).encode())
    meshes = trimesh.load_scene(file, "stl", process=False).geometry.values()
    # The format is made for printers, whose z is up.
    return [Part(mesh.triangles[..., [0, 2, 1]] * (1, 1, -1)) for mesh in meshes]
