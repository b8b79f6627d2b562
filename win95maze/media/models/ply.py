"""Reading a PLY. trimesh reads no strips, and no binary file whose faces differ in size."""

import re
import struct
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from win95maze.base.errors import require
from win95maze.media.models.part import GREY, Floats, Part, check_triangles, unit_colours

_Column = tuple[str, str, str]
"""The type of a list's length, or "" if it is no list; the type of the values; and the name."""
_Table = dict[str, NDArray[Any]]
"""An element's columns, by name. Lists are joined, and their lengths are under "NAME lengths"."""

_C_TYPES = {"char": "b", "uchar": "B", "int": "i", "uint": "I", "float": "f"}
"""The names that numpy lacks, or gives another size."""


def read_ply(path: Path, data: bytes) -> list[Part]:
    tables = _tables(path, data)
    vertices = tables.get("vertex", {})
    if not (faces := tables.get("face") or tables.get("tristrips")):
        return []
    lists = [name for name in faces if f"{name} lengths" in faces]
    name = min(lists, key=lambda name: not name.startswith("vertex_ind"))
    corners, lengths = faces[name].astype(np.intp), faces[f"{name} lengths"]
    check_triangles(path, len(corners) - 2 * len(lengths) - 3 * int((corners < 0).sum()))
    triangles = _fans(corners, lengths) if "face" in tables else _strips(corners, lengths)
    positions = np.column_stack([vertices[axis] for axis in "xyz"]).astype(float)[triangles]
    by_vertex, by_face = _colours(vertices), _colours(tables.get("face", {}))
    # Where there are both, one is often a default that is the same all over.
    if by_face is not None and (by_vertex is None or not np.ptp(by_vertex, axis=0).any()):
        return [Part(positions, by_face.repeat(np.maximum(lengths - 2, 0), axis=0)[:, None])]
    return [Part(positions, GREY if by_vertex is None else by_vertex[triangles])]


def _tables(path: Path, data: bytes) -> dict[str, _Table]:
    """Each element that has any rows, by name."""
    header, body = re.split(rb"end_header[ \t]*(?:\r\n?|\n)", data, maxsplit=1)
    preamble, *elements = re.split(r"[\r\n]\s*element\s", header.decode("ascii", "ignore"))
    is_text = bool(re.search(r"(?i)format\s+ascii", preamble))
    order = "=" if is_text else ">" if "binary_big" in preamble else "<"
    for element in elements:
        if re.search(r"^face\s|property\s+list", element):  # Lists are read a row at a time.
            check_triangles(path, int(element.split()[1]))
    if is_text:  # From here on, it is read as a binary file of doubles.
        body = np.fromstring(body, sep=" ").tobytes()

    def stored(kind: str) -> str:
        return order + ("d" if is_text else np.dtype(_C_TYPES.get(kind, kind)).char)

    tables, at = {}, 0
    for element in elements:
        name, rows = element.split()[0], int(element.split()[1])
        found = re.findall(r"[\r\n]\s*property\s+(?:list\s+(\w+)\s+)?(\w+)\s+(\S+)", element)
        columns = [(count and stored(count), stored(kind), key) for count, kind, key in found]
        table, at = _table(body, at, rows, columns)
        if rows:
            declared = {key: table[key].astype(_C_TYPES.get(kind, kind)) for _, kind, key in found}
            tables[name] = table | declared
    require(not body[at:].strip(b"\0\r\n"), "it has more values than its header says")
    return tables


def _table(body: bytes, at: int, rows: int, columns: list[_Column]) -> tuple[_Table, int]:
    """Read an element's rows, and say where they end."""
    if not any(count for count, _, _ in columns):
        table = np.ndarray(rows, [(key, kind) for _, kind, key in columns], body, at)
        return {key: table[key] for _, _, key in columns}, at + table.nbytes
    values = {key: bytearray() for _, _, key in columns}
    lengths = {key: list[int]() for count, _, key in columns if count}
    for _ in range(rows):
        for count, kind, key in columns:
            length = 1
            if count:
                lengths[key].append(length := int(struct.unpack_from(count, body, at)[0]))
                at += struct.calcsize(count)
            values[key] += body[at : (at := at + length * struct.calcsize(kind))]
    require(at <= len(body), "it is cut short")
    joined = {key: np.frombuffer(values[key], kind) for _, kind, key in columns}
    return joined | {f"{key} lengths": np.array(lengths[key]) for key in lengths}, at


def _fans(corners: NDArray[np.intp], lengths: NDArray[np.intp]) -> NDArray[np.intp]:
    """Cut polygons into triangles, each of which starts at its polygon's first corner."""
    first = (lengths.cumsum() - lengths).repeat(lengths)
    third = np.flatnonzero(np.arange(len(corners)) - first >= 2)
    return corners[np.column_stack([first[third], third - 1, third])]


def _strips(corners: NDArray[np.intp], lengths: NDArray[np.intp]) -> NDArray[np.intp]:
    """Cut strips into triangles. A -1 among the corners also begins a new strip."""
    corners = np.insert(corners, lengths.cumsum() - lengths, -1)
    places = np.arange(len(corners))
    steps = places - np.maximum.accumulate(np.where(corners < 0, places, 0))
    third = np.flatnonzero(steps >= 3)
    flipped = 1 - steps[third] % 2  # Every other triangle is wound backwards.
    return corners[np.column_stack([third - 2 + flipped, third - 1 - flipped, third])]


def _colours(table: _Table) -> Floats | None:
    for names in ("red green blue", "diffuse_red diffuse_green diffuse_blue", "r g b"):
        if table.keys() >= set(names.split()):
            return unit_colours(np.column_stack([table[name] for name in names.split()]))
    return None
