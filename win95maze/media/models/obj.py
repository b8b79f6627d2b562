"""Reading an OBJ and its materials.

trimesh misreads indents, comments, relative indices, colours from 0 to 255 and textures' options.
"""

import contextlib
import math
import re
from array import array
from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np

from win95maze.base.errors import BadInputError
from win95maze.base.files import decode_text, read_bytes
from win95maze.engine.theme.meshes import Wrap
from win95maze.media.models.folder import ModelFolder, folded
from win95maze.media.models.part import GREY, MOST_TRIANGLES, Part, check_triangles, unit_colours

MOST_MTL_BYTES = 4 * 2**20
_MOST_MTL_FILES = 16
_OPTION = re.compile(
    r"-(imfchan|type|[a-z]+)((?<=chan|type)\s+\S+|(?:\s+(?:on|off|[-+.\d][-+.\de]*)(?=\s))+)\s+"
)
"""One of the options before a texture's name, and its values."""


@dataclass
class _Material:
    colour: tuple[float, ...] = (GREY,) * 3
    image: str = ""
    scale: tuple[float, ...] = (1, 1)
    offset: tuple[float, ...] = (0, 0)
    wrap: Wrap = "repeat"


def read_obj(path: Path, data: bytes) -> list[Part]:
    if "\\\n" in (text := decode_text(data)):  # A backslash continues a line, but not a comment.
        text = re.sub(r"(?m)^([^#\n]*)\\\n", r"\1 ", text)
    count = 0
    for face in re.finditer(r"(?m)^[^\S\n]*f[^\S\n]([^\n#]*)", text):
        count += max(0, len(face[1].split(maxsplit=MOST_TRIANGLES + 2)) - 2)
        check_triangles(path, count)

    positions, colours, uvs = array("d"), array("f"), array("f")
    triangles = defaultdict[str, "array[int]"](lambda: array("q"))  # `v` and `vt`, by material.
    name, libraries = "", list[str]()
    for line in text.split("\n"):
        key, *words = line.partition("#")[0].split() or [""]
        if key == "v" and words:
            positions.extend((float(words[0]), float(words[1]), float(words[2])))
            colours.extend(_numbers(words[3:] if len(words) > 5 else [], (math.nan,) * 3))
        elif key == "vt":
            uvs.extend(_numbers(words, (0, 0)))
        elif key == "f":
            counts = len(positions) // 3, len(uvs) // 2
            polygon = [_corner(word, *counts) for word in words if word[0] != "/"]
            for second, third in pairwise(polygon[1:]):
                triangles[name].extend(polygon[0] + second + third)
        elif key == "usemtl":
            name = _name(line)
        elif key == "mtllib":
            libraries += _name(line), " ".join(words), *words  # One name with spaces, or several.

    folder, parts = ModelFolder(path), []
    materials = _materials(folder, [*libraries, f"{path.stem}.mtl"]) if any(triangles) else {}
    points, uv_points = np.reshape(positions, (-1, 3)), np.reshape(uvs, (-1, 2))
    vertex_colours = unit_colours(np.reshape(colours, (-1, 3)))
    for name, corners in triangles.items():
        spellings = name, folded(name), _uncommented(name)
        material = next(filter(None, map(materials.get, spellings)), _Material())
        v, vt = np.reshape(corners, (-1, 3, 2)).transpose(2, 0, 1)
        mapped = ((vt >= 0) & (vt < len(uv_points))).all(axis=1) & bool(material.image)
        # Programs that colour vertices write a default material too, so the vertices come first.
        own = vertex_colours[v[~mapped]]
        parts.append(Part(points[v[~mapped]], np.where(np.isnan(own), material.colour, own)))
        wraps = material.wrap, material.wrap
        if mapped.any() and (texture := folder.texture(material.image, wraps)):
            uv = (uv_points[vt[mapped]] * material.scale + material.offset) * (1, -1) + (0, 1)
            # A texture takes the place of Kd, which Maya then writes as black and Blender as grey.
            parts.append(Part(points[v[mapped]], 1, uv, texture))
        else:
            parts.append(Part(points[v[mapped]]))
    return parts


def _corner(word: str, vertices: int, uvs: int) -> tuple[int, int]:
    """A corner's `v` and `vt`, counted from 0, given how many of each have come. No `vt` is -1."""
    first, second, *_ = f"{word}/".split("/")
    v, vt = int(first), int(second) if second.lstrip("-").isdecimal() and len(second) < 11 else 0
    return v + vertices if v < 0 else max(0, v - 1), vt + uvs if vt < 0 else vt - 1


def _materials(folder: ModelFolder, names: list[str]) -> dict[str, _Material]:
    """The materials in some MTL files, each under its own name and looser forms of it."""
    found = dict.fromkeys(folder.find(name, MOST_MTL_BYTES) for name in names)
    exact: dict[str, _Material] = {}
    for path in [*filter(None, found)][:_MOST_MTL_FILES]:
        with contextlib.suppress(BadInputError):
            exact = _read_mtl(decode_text(read_bytes(path, MOST_MTL_BYTES))) | exact
    return {loose(name): exact[name] for loose in (_uncommented, folded) for name in exact} | exact


def _read_mtl(text: str) -> dict[str, _Material]:
    materials: dict[str, _Material] = {}
    material = _Material()
    for line in text.split("\n"):
        key, *words = line.partition("#")[0].lower().split() or [""]
        if key == "newmtl":
            material = materials[_name(line)] = _Material()
        elif key == "kd":
            colour = _numbers(words * 3 if len(words) == 1 else words, (math.nan,) * 3)
            if np.isfinite(colour).all():
                material.colour = tuple(unit_colours(np.array(colour)))
        elif key == "map_kd":
            name, start, options = _name(line).partition(" # ")[0].strip(), 0, {}
            while option := _OPTION.match(name, start):
                options[option[1]], start = option[2].split(), option.end()
            material.image = name[start:]
            material.scale = _numbers(options.get("s", []), (1, 1))
            material.offset = _numbers(options.get("o", []), (0, 0))
            material.wrap = "clamp" if options.get("clamp") == ["on"] else "repeat"
    return materials


def _name(line: str) -> str:
    """All after a line's first word. A `#` stays, since 3ds Max calls a material `Material #25`."""
    return "".join(line.split(maxsplit=1)[1:]).strip()


def _uncommented(name: str) -> str:
    return folded(name.partition("#")[0])


def _numbers(words: list[str], defaults: tuple[float, ...]) -> tuple[float, ...]:
    """As many numbers as there are defaults, which stand in for missing or damaged ones."""
    try:
        return (*map(float, words[: len(defaults)]), *defaults[len(words) :]) if words else defaults
    except ValueError:
        return defaults
