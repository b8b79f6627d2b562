"""Reading a glTF, as text or as a GLB.

trimesh reads the shapes and places them. It would round linear colours to 8 bits, which ruins dark
ones, and decode images with no limits, so the materials are read here.
"""

import base64
import contextlib
import io
import json
import math
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import numpy as np

from win95maze.base.errors import BadInputError
from win95maze.base.files import read_bytes
from win95maze.engine.theme.meshes import Texture, Wrap
from win95maze.media.models.folder import ModelFolder
from win95maze.media.models.part import MOST_BYTES, Floats, Part, check_triangles

_Json = dict[str, Any]

_KNOWN_EXTENSIONS = (
    *("KHR_mesh_quantization", "KHR_texture_transform", "EXT_texture_webp", "EXT_texture_avif"),
    *("KHR_materials_", "KHR_lights_", "EXT_lights_"),  # These leave shapes and colours readable.
)
_GLB_JSON_START, _GLB_CHUNK_HEADER = 20, 8
# Numbers from OpenGL.
_TRIANGLES = 4
_WRAPS: dict[int | None, Wrap] = {33071: "clamp", 33648: "mirror"}
_LARGEST = {5120: 127, 5121: 255, 5122: 32767, 5123: 65535}
_DAMAGE = (LookupError, TypeError, ValueError, AttributeError, OverflowError)
"""What comes of JSON that isn't as glTF says."""


def read_gltf(path: Path, data: bytes) -> list[Part]:
    binary = b""
    if data.startswith(b"glTF"):
        end = _GLB_JSON_START + int.from_bytes(data[12:16], "little")
        data, binary = data[_GLB_JSON_START:end], data[end + _GLB_CHUNK_HEADER :]
    return _Gltf(path, json.loads(data), binary).parts()


class _Gltf:
    def __init__(self, path: Path, header: _Json, binary: bytes) -> None:
        self._path, self._header, self._folder = path, header, ModelFolder(path)
        for name in header.get("extensionsRequired", ()):
            if not name.startswith(_KNOWN_EXTENSIONS):
                remedy = "export it without Draco, meshopt, KTX2 or other extensions"
                raise BadInputError(f"{path} needs the extension {name!r:.60}: {remedy}")
        buffers = header.get("buffers", [])
        if sum(abs(buffer["byteLength"]) for buffer in buffers) > MOST_BYTES:
            raise BadInputError(f"{path} has buffers over the limit of {MOST_BYTES // 2**20} MB")
        self._buffers = [self._buffer(buffer) if "uri" in buffer else binary for buffer in buffers]

    def parts(self) -> list[Part]:
        """Each primitive, as often as the scene places it."""
        import trimesh

        header, accessors = self._header, self._header.get("accessors", ())
        primitives = [each for mesh in header.get("meshes", ()) for each in mesh["primitives"]]
        corners = 0
        for number, primitive in enumerate(primitives):
            positions = primitive["attributes"]["POSITION"]
            if primitive.get("mode", _TRIANGLES) >= _TRIANGLES:  # The rest are points and lines.
                corners += accessors[primitive.get("indices", positions)]["count"]
            # trimesh hands on, unchanged, the attributes whose names begin with an underscore.
            attributes = {f"_{name}": index for name, index in primitive["attributes"].items()}
            primitive["attributes"] = {"POSITION": positions, f"_#{number}": positions} | attributes
        check_triangles(self._path, corners // 3)
        buffers = {str(number): buffer for number, buffer in enumerate(self._buffers)}
        file = io.BytesIO(json.dumps(header | {"buffers": [{"uri": n} for n in buffers]}).encode())
        scene = trimesh.load_scene(file, "gltf", buffers, process=False, skip_materials=True)

        nodes = map(scene.graph.get, scene.graph.nodes_geometry)
        placed = [(np.asarray(matrix), scene.geometry.get(str(name))) for matrix, name in nodes]
        meshes = [(matrix, mesh) for matrix, mesh in placed if isinstance(mesh, trimesh.Trimesh)]
        check_triangles(self._path, sum(len(mesh.faces) for _, mesh in meshes))
        parts = []
        for matrix, mesh in meshes:
            label = next(name for name in mesh.vertex_attributes if name.startswith("_#"))
            primitive = primitives[int(label[2:])]
            values = self._attributes(primitive, mesh.vertex_attributes)
            faces = mesh.faces[:, ::-1] if np.linalg.det(matrix) < 0 else mesh.faces
            parts.append(Part(trimesh.transform_points(values["POSITION"], matrix)[faces]))
            with contextlib.suppress(*_DAMAGE):  # A part with a damaged material stays grey.
                at_corners = {name: each[faces] for name, each in values.items()}
                parts[-1] = self._painted(parts[-1], primitive.get("material"), at_corners)
        return parts

    def _attributes(self, primitive: _Json, stored: dict[str, Any]) -> dict[str, Floats]:
        """A primitive's positions, colours and texture coordinates as floats, by glTF's names."""
        values = {}
        for name, number in primitive["attributes"].items():
            if name.startswith(("_POSITION", "_COLOR_0", "_TEXCOORD_")) and name in stored:
                accessor = self._header["accessors"][number]
                is_fraction = accessor.get("normalized") or name == "_COLOR_0"
                one = _LARGEST.get(accessor["componentType"], 1) if is_fraction else 1
                values[name[1:]] = stored[name] / one
        return values

    def _painted(self, part: Part, number: int | None, values: dict[str, Floats]) -> Part:
        """A part with its material's base colour, times its vertex colours, and its texture."""
        material = {} if number is None else self._header["materials"][number]
        older = material.get("extensions", {}).get("KHR_materials_pbrSpecularGlossiness")
        base = older or material.get("pbrMetallicRoughness", {})
        prefix = "diffuse" if older else "baseColor"
        factor, reference = base.get(f"{prefix}Factor"), base.get(f"{prefix}Texture", {})
        linear = np.array(factor or (1, 1, 1), float)[:3].reshape(3)
        colours = _srgb(linear * values["COLOR_0"][..., :3] if "COLOR_0" in values else linear)
        transform = reference.get("extensions", {}).get("KHR_texture_transform", {})
        uv = values.get(f"TEXCOORD_{transform.get('texCoord', reference.get('texCoord', 0))}")
        if not reference or uv is None:
            has_colour = factor or "COLOR_0" in values or (number is not None and not reference)
            return part._replace(colours=colours) if has_colour else part
        cos, sin = (of(transform.get("rotation", 0)) for of in (math.cos, math.sin))
        uv = (uv * transform.get("scale", 1)) @ [[cos, -sin], [sin, cos]]
        uv += transform.get("offset", 0)
        texture = self._texture(self._header["textures"][reference["index"]])
        return Part(part.positions, colours, uv, texture) if texture else part

    def _texture(self, texture: _Json) -> Texture | None:
        extensions = texture.get("extensions", {})
        chosen = extensions.get("EXT_texture_webp") or extensions.get("EXT_texture_avif") or texture
        image = self._header["images"][chosen["source"]]
        if "uri" in image:
            source = _name_or_bytes(image["uri"])
        else:
            view = self._header["bufferViews"][image["bufferView"]]
            start = view.get("byteOffset", 0)
            source = self._buffers[view["buffer"]][start : start + view["byteLength"]]
        sampler = self._header["samplers"][texture["sampler"]] if "sampler" in texture else {}
        across, down = (_WRAPS.get(sampler.get(axis), "repeat") for axis in ("wrapS", "wrapT"))
        return self._folder.texture(source, (across, down))

    def _buffer(self, buffer: _Json) -> bytes:
        if isinstance(given := _name_or_bytes(buffer["uri"]), bytes):
            return given
        if file := self._folder.find(given, MOST_BYTES):
            return read_bytes(file, MOST_BYTES)[: abs(buffer["byteLength"])]
        raise BadInputError(f"{self._path} needs {given!r:.80}: put that file in the same folder")


def _name_or_bytes(uri: str) -> str | bytes:
    return base64.b64decode(uri.partition(",")[2]) if uri.startswith("data:") else unquote(uri)


def _srgb(linear: Floats) -> Floats:
    return np.where(linear < 0.0031308, linear * 12.92, 1.055 * linear ** (1 / 2.4) - 0.055)
