"""Reading a user's GLB.

trimesh reads the shapes. It would round linear colours to 8 bits, which ruins dark ones, and decode
images with no limits, so the materials are read here.
"""

import base64
import contextlib
import io
import json
import math
import struct
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote

import numpy as np
from numpy.typing import NDArray

from win95maze.media.models.model_files import ModelFiles, Wrap
from win95maze.media.models.paint import NO_TEXTURE, Floats, Paint, to_srgb
from win95maze.media.models.simplify import Triangles

if TYPE_CHECKING:
    from trimesh import Trimesh

_Json = dict[str, Any]

_JSON_START, _CHUNK_HEADER = 20, 8
_GL_TRIANGLES = 4
"""The modes below it are points and lines."""
_WRAPS: dict[int | None, Wrap] = {33071: "clamp", 33648: "mirror"}
_DAMAGE = (LookupError, TypeError, ValueError, AttributeError, OverflowError)
"""What comes of JSON that isn't as glTF says."""


class Glb:
    """A GLB file, of which only the JSON has been read so far."""

    def __init__(self, data: bytes, files: ModelFiles) -> None:
        self._data, self._files = data, files
        self._json_end = _JSON_START + int.from_bytes(data[12:16], "little")
        self._header: _Json = json.loads(data[_JSON_START : self._json_end])
        parts = (part for mesh in self._header.get("meshes", ()) for part in mesh["primitives"])
        self._parts = [part for part in parts if part.get("mode", _GL_TRIANGLES) >= _GL_TRIANGLES]
        self._images: dict[int, Path | bytes | None] = {}

    def declared_triangles(self) -> int:
        """The triangles, counting each mesh once, though the scene may place it many times."""
        corners = (part.get("indices", part["attributes"].get("POSITION")) for part in self._parts)
        accessors = self._header.get("accessors", ())
        return sum(accessors[index]["count"] // 3 for index in corners if index is not None)

    def placed(self) -> list[tuple[Floats, "Trimesh"]]:
        """Each mesh with its transform, as often as the scene places it."""
        import trimesh

        file = io.BytesIO(self._labelled())
        scene = trimesh.load_scene(file, "glb", process=False, skip_materials=True)
        return [
            (np.asarray(transform), mesh)
            for transform, name in map(scene.graph.get, scene.graph.nodes_geometry)
            if isinstance(mesh := scene.geometry.get(str(name)), trimesh.Trimesh)
            and len(mesh.faces)
        ]

    def joined(self, placed: list[tuple[Floats, "Trimesh"]]) -> tuple[Triangles, Paint]:
        import trimesh

        shapes, paints = [np.empty((0, 3, 3))], [Paint.untextured(0)]
        for transform, mesh in placed:
            mirrored = np.linalg.det(transform[:3, :3]) < 0
            faces = mesh.faces[:, ::-1] if mirrored else mesh.faces
            shapes.append(trimesh.transform_points(mesh.vertices, transform)[faces])
            try:
                paints.append(self._paint(mesh.vertex_attributes, faces))
            except _DAMAGE:
                paints.append(Paint.untextured(len(faces)))
        return np.concatenate(shapes), Paint(*map(np.concatenate, zip(*paints, strict=True)))

    def _labelled(self) -> bytes:
        """The file, with what colours each part in attributes that trimesh hands on untouched.

        Those are the ones that start with an underscore. The material's number goes in a name.
        """
        accessors = range(len(self._header.get("accessors", ())))
        for part in self._parts:
            old = part["attributes"]
            new = {"POSITION": old.get("POSITION"), "_COLOUR": old.get("COLOR_0")}
            with contextlib.suppress(*_DAMAGE):
                new[f"_MATERIAL {part['material']:d}"] = old["POSITION"]
                _, texture = self._base_colour(part["material"])
                number = _transform(texture).get("texCoord", texture.get("texCoord", 0))
                new["_UV"] = old[f"TEXCOORD_{number}"]
            part["attributes"] = {
                name: index
                for name, index in new.items()
                if type(index) is int and index in accessors
            }
        text, rest = json.dumps(self._header).encode(), self._data[self._json_end :]
        lengths = struct.pack("<II", _JSON_START + len(text) + len(rest), len(text))
        return b"".join([self._data[:8], lengths, self._data[16:_JSON_START], text, rest])

    def _paint(self, attributes: dict[str, Any], faces: NDArray[np.int64]) -> Paint:
        """The product of a part's factor, vertex colours and texture, whichever it has."""
        numbers = [int(name.split()[1]) for name in attributes if name.startswith("_MATERIAL")]
        factor, texture = self._base_colour(numbers[0]) if numbers else (None, {})
        textured = bool(texture) and "_UV" in attributes
        if factor is None and not textured and "_COLOUR" not in attributes:
            return Paint.untextured(len(faces))
        linear = np.array(factor or (1, 1, 1), np.float32)[:3]
        if "_COLOUR" in attributes:
            colours = to_srgb(linear * _normalised(attributes["_COLOUR"])[:, :3])[faces]
        else:
            colours = to_srgb(linear)
        paint = Paint.untextured(len(faces), colours)
        if not textured:
            return paint
        if (number := self._texture(texture["index"])) == NO_TEXTURE:
            return Paint.untextured(len(faces))
        uv = _transformed(_normalised(attributes["_UV"]), _transform(texture))
        return Paint(paint.colours, uv[faces], np.full(len(faces), number))

    def _base_colour(self, number: int) -> tuple[list[float] | None, _Json]:
        """A material's factor, and its reference to a texture."""
        material = self._header["materials"][number]
        if older := material.get("extensions", {}).get("KHR_materials_pbrSpecularGlossiness"):
            return older.get("diffuseFactor", [1, 1, 1]), older.get("diffuseTexture", {})
        usual = material.get("pbrMetallicRoughness", {})
        texture = usual.get("baseColorTexture", {})
        return usual.get("baseColorFactor", None if texture else [1, 1, 1]), texture

    def _texture(self, number: int) -> int:
        texture = self._header["textures"][number]
        source = texture.get("extensions", {}).get("EXT_texture_webp", texture)["source"]
        if source not in self._images:
            self._images[source] = self._image(self._header["images"][source])
        sampler = self._header["samplers"][texture["sampler"]] if "sampler" in texture else {}
        across, down = (_WRAPS.get(sampler.get(axis), "repeat") for axis in ("wrapS", "wrapT"))
        return self._files.texture(self._images[source], (across, down))

    def _image(self, image: _Json) -> Path | bytes | None:
        if "uri" not in image:
            view = self._header["bufferViews"][image["bufferView"]]
            start = self._json_end + _CHUNK_HEADER + view.get("byteOffset", 0)
            return self._data[start : start + view["byteLength"]]
        if image["uri"].startswith("data:"):
            return base64.b64decode(image["uri"].partition(",")[2])
        return self._files.find(unquote(image["uri"]))


def _normalised(values: NDArray[Any]) -> Floats:
    """An attribute as floats. In a type of whole numbers, the greatest stands for 1."""
    one = 1 if values.dtype.kind == "f" else np.iinfo(values.dtype).max
    return np.asarray(values / one, np.float32)


def _transform(texture: _Json) -> _Json:
    transform: _Json = texture.get("extensions", {}).get("KHR_texture_transform", {})
    return transform


def _transformed(uv: Floats, transform: _Json) -> Floats:
    angle = transform.get("rotation", 0)
    turn = np.array([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]])
    moved = (uv * transform.get("scale", 1)) @ turn + transform.get("offset", 0)
    return np.asarray(moved, np.float32).reshape(len(uv), 2)
