"""glTF's text form, which is a GLB with its buffers in other files or spelt out in base64."""

import base64
import json
import struct
from pathlib import Path
from urllib.parse import unquote

from win95maze.base.errors import BadInputError
from win95maze.base.files import read_bytes
from win95maze.media.models.model_files import ModelFiles


def as_glb(path: Path, text: bytes, files: ModelFiles, most_bytes: int) -> bytes:
    """The model with all its buffers joined into the one that a GLB has."""
    if text.startswith(b"glTF"):  # It is one already, under the other name.
        return text
    header = json.loads(text)
    buffers = header.get("buffers", [])
    if sum(max(0, buffer["byteLength"]) for buffer in buffers) > most_bytes:
        raise BadInputError(f"{path} has buffers over the limit of {most_bytes / 2**20:g} MB")
    joined, starts = bytearray(), []
    for buffer in buffers:
        starts.append(len(joined))
        data = _bytes_of(path, buffer["uri"], files, most_bytes)
        if len(data) < buffer["byteLength"]:
            raise BadInputError(f"{path} has a buffer that is cut short: export it again")
        joined += data[: max(0, buffer["byteLength"])]
        joined += bytes(-len(joined) % 4)
    for view in header.get("bufferViews", ()):
        view.update(buffer=0, byteOffset=starts[view["buffer"]] + view.get("byteOffset", 0))
    header["buffers"] = [{"byteLength": len(joined)}]
    text = json.dumps(header).encode()
    chunks = _chunk(b"JSON", text + b" " * (-len(text) % 4)) + _chunk(b"BIN\0", joined)
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def _bytes_of(path: Path, uri: str, files: ModelFiles, most_bytes: int) -> bytes:
    if uri.startswith("data:"):
        return base64.b64decode(uri.partition(",")[2])
    if file := files.find(unquote(uri), most_bytes):
        return read_bytes(file, most_bytes)
    raise BadInputError(f"{path} needs {unquote(uri)!r:.80}: put that file in the same folder")


def _chunk(kind: bytes, data: bytes | bytearray) -> bytes:
    return struct.pack("<I4s", len(data), kind) + data
