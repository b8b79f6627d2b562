"""Each stated limit refuses before anything big is made: the command gets 1 GB of address space."""

import io
import json
import os
import resource
import struct
import zlib
from pathlib import Path

import pytest
from PIL import Image

MAZE = ("maze",)
STILL = ("render", "out.png")
TEXTURE, MODEL = (*STILL, "--wall-texture"), (*STILL, "--solid-model")
RESUME = ("play", "--resume")
SQUARE = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n"


def png(width, height):
    """One pixel's data, under a header that claims more."""
    Image.new("RGB", (1, 1)).save(file := io.BytesIO(), "PNG")
    data = file.getvalue()
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


def glb(triangles):
    part = {"attributes": {"POSITION": 0}}
    header = {"meshes": [{"primitives": [part]}], "accessors": [{"count": 3 * triangles}]}
    text = json.dumps(header).encode()
    return b"glTF" + struct.pack("<III", 2, 20 + len(text), len(text)) + b"JSON" + text


@pytest.fixture
def refusal(win95maze):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))

    return lambda *words, **options: win95maze(*words, status=2, preexec_fn=cap, **options).stderr


@pytest.mark.parametrize(
    ("command", "name", "content", "limit"),
    [
        (MAZE, "blocks", lambda: (b"#" * 5000 + b"\n") * 5000, "2048 a side"),
        (MAZE, "posts", lambda: b"+-+\n" + b"| |\n+ +\n" * 2049, "2048 a side"),
        (MAZE, "underscore", lambda: (b"|_" * 2049 + b"|\n") * 2049, "2048 a side"),
        (MAZE, "maze.png", lambda: png(15_000, 15_000), "2048 pixels"),
        (TEXTURE, "wall.png", lambda: png(12_000, 12_000), "128 megapixels"),
        (TEXTURE, "strip.png", lambda: png(65_536, 1), "65535 pixels"),
        (MODEL, "quads.obj", lambda: (SQUARE + "f 1 2 3 4\n" * 1_000_001).encode(), "2,000,000"),
        (MODEL, "scan.ply", lambda: b"ply\nelement face 2000001\nend_header\n", "2,000,000"),
        (MODEL, "scan.glb", lambda: glb(60_000_000), "2,000,000"),
        ((*MAZE, "--config"), "dots.toml", lambda: b"a." * 100_000 + b"a = 1", "too deeply"),
        (RESUME, "java.save", lambda: bytes(36) + b"\2\1\2\1" + bytes(513**2), "512 blocks"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_past_a_limit(refusal, tmp_path, command, name, content, limit):
    (tmp_path / name).write_bytes(content())
    assert limit in refusal(*command, name)


@pytest.mark.parametrize(
    ("command", "said_of_endless"),
    [
        (MAZE, "72 MB"),
        ((*MAZE, "--config"), "256 KB"),
        ((*STILL, "--theme"), "256 KB"),
        (TEXTURE, "not an ordinary file"),
        (MODEL, "256 MB"),
        (RESUME, "64 MB"),
    ],
)
def test_what_is_no_ordinary_file(refusal, tmp_path, command, said_of_endless):
    (tmp_path / "endless.obj").symlink_to("/dev/zero")
    os.mkfifo(tmp_path / "pipe.obj")
    (tmp_path / "folder.obj").mkdir()
    assert said_of_endless in refusal(*command, "endless.obj")
    for name in ("pipe.obj", "folder.obj"):
        assert name in refusal(*command, name)


def test_endless_standard_input(refusal):
    with Path("/dev/zero").open("rb") as endless:
        assert "too long" in refusal("maze", "-", stdin=endless)


@pytest.mark.parametrize(
    ("words", "limit"),
    [
        ("maze --size 2049x2", "2048"),
        ("render out.png --resolution 16385x1", "16384"),
        ("render out.webp --resolution 16384x1", "16383"),
        ("render out.gif --seconds 86401", "86400"),
        ("render out.gif --loop --size 200 --speed 0.1", "60 minutes"),
    ],
)
def test_an_option_past_its_limit(refusal, words, limit):
    assert limit in refusal(*words.split())
