"""Reading a user's OBJ and its materials.

trimesh misreads indents, comments, relative indices, colours from 0 to 255 and textures' options.
"""

import contextlib
import math
import re
from array import array
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from win95maze.base.errors import BadInputError
from win95maze.base.files import decode_text, read_bytes
from win95maze.media.models.model_files import ModelFiles, Wrap, folded
from win95maze.media.models.paint import NO_TEXTURE, PLAIN, Paint, from_0_to_1
from win95maze.media.models.simplify import Triangles, fans

MOST_MTL_BYTES = 4 * 2**20
_MOST_MTL_FILES = 16
_OPTION = re.compile(
    r"-(imfchan|type|[a-z]+)((?<=chan|type)\s+\S+|(?:\s+(?:on|off|[-+.\d][-+.\de]*)(?=\s))+)\s+"
)
"""One of the options before a texture's name, and its values."""


@dataclass
class _Material:
    colour: tuple[float, ...] = (PLAIN,) * 3
    image: str = ""
    scale: tuple[float, ...] = (1, 1)
    offset: tuple[float, ...] = (0, 0)
    wrap: Wrap = "repeat"


def obj_text(data: bytes) -> str:
    """The file's text, with each line that ends in a backslash joined to the next."""
    text = decode_text(data)
    return re.sub(r"(?m)^([^#\n]*)\\\n", r"\1 ", text) if "\\\n" in text else text


def obj_triangles(text: str, most: int) -> int:
    """Count the triangles, but stop once there are more than `most`."""
    triangles = 0
    for face in re.finditer(r"(?m)^[^\S\n]*f[^\S\n]([^\n#]*)", text):
        triangles += max(0, len(face[1].split(maxsplit=most + 2)) - 2)
        if triangles > most:
            break
    return triangles


def read_obj(path: Path, text: str, files: ModelFiles) -> tuple[Triangles, Paint]:
    positions, colours, places = array("d"), array("f"), array("f")
    corners, corner_places, sizes, face_materials = (array("q") for _ in range(4))
    libraries: list[str] = []
    used, material = {"": 0}, 0
    for line in text.split("\n"):
        key, *words = line.partition("#")[0].split() or [""]
        if key == "v" and words:
            positions.extend((float(words[0]), float(words[1]), float(words[2])))
            colours.extend(_numbers(words[3:] if len(words) > 5 else [], (math.nan,) * 3))
        elif key == "vt":
            places.extend(_numbers(words, (0, 0)))
        elif key == "f" and len(words := [word for word in words if word[0] != "/"]) > 2:
            sizes.append(len(words))
            face_materials.append(material)
            for word in words:
                vertex, _, rest = word.partition("/")
                index = int(vertex)
                corners.append(index + len(positions) // 3 if index < 0 else max(0, index - 1))
                corner_places.append(_place(rest, len(places) // 2) if rest else -1)
        elif key == "usemtl":
            material = used.setdefault(_name(line), len(used))
        elif key == "mtllib":
            libraries += _name(line), " ".join(words), *words  # One name with spaces, or several.

    faces, polygons = fans(np.array(sizes))
    vertices = np.array(corners)[faces]
    triangles = np.reshape(positions, (-1, 3))[vertices]
    known = _materials(files, [*libraries, f"{path.stem}.mtl"]) if len(used) > 1 else {}
    materials = [
        known.get(name) or known.get(folded(name)) or known.get(_bare(name), _Material())
        for name in used
    ]
    which = np.array(face_materials)[polygons]

    # Programs that colour vertices write a default material too, so the vertices come first.
    own = from_0_to_1(np.reshape(colours, (-1, 3)))[vertices]
    flat = np.array([each.colour for each in materials], np.float32)[which, None]
    paint = Paint.untextured(len(triangles), np.where(np.isnan(own), flat, own))
    at = np.array(corner_places)[faces]
    mapped = ((at >= 0) & (at < len(places) // 2)).all(axis=1)
    mapped &= np.array([bool(each.image) for each in materials])[which]
    if not mapped.any():
        return triangles, paint

    numbers = [files.texture(files.find(each.image), (each.wrap,) * 2) for each in materials]
    texture = np.where(mapped, np.array(numbers)[which], NO_TEXTURE)
    uv = np.reshape(places, (-1, 2)).take(at, axis=0, mode="clip")
    uv *= np.array([each.scale for each in materials], np.float32)[which, None]
    uv += np.array([each.offset for each in materials], np.float32)[which, None]
    uv[..., 1] = 1 - uv[..., 1]
    # A texture takes the place of Kd, which Maya then writes as black and Blender as grey.
    tints = paint.colours.copy()
    tints[mapped], tints[texture != NO_TEXTURE] = PLAIN, 1
    return triangles, Paint(tints, uv, texture)


def _materials(files: ModelFiles, names: Iterable[str]) -> dict[str, _Material]:
    """The materials in some MTL files, each under its own name and looser forms of it."""
    found = dict.fromkeys(files.find(name, MOST_MTL_BYTES) for name in names)
    exact: dict[str, _Material] = {}
    for path in [*filter(None, found)][:_MOST_MTL_FILES]:
        with contextlib.suppress(BadInputError):
            exact = _read_mtl(decode_text(read_bytes(path, MOST_MTL_BYTES))) | exact
    return {loose(name): exact[name] for loose in (_bare, folded) for name in exact} | exact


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
                material.colour = tuple(from_0_to_1(np.array(colour)))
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


def _bare(name: str) -> str:
    """A name as it would be if its `#` began a comment."""
    return folded(name.partition("#")[0])


def _numbers(words: list[str], defaults: tuple[float, ...]) -> tuple[float, ...]:
    """As many numbers as there are defaults, which stand in for missing or damaged ones."""
    try:
        return (*map(float, words[: len(defaults)]), *defaults[len(words) :]) if words else defaults
    except ValueError:
        return defaults


def _place(indices: str, places: int) -> int:
    """Which `vt` a corner uses, given what follows its first slash. Less than 0 for none."""
    word = indices.partition("/")[0]
    if not word.removeprefix("-").isdecimal() or len(word) > 10:
        return -1
    index = int(word)
    return index + places if index < 0 else index - 1
