import base64
import json
import os
import struct
from pathlib import Path

import numpy as np
import pytest
import trimesh
from hypothesis import given
from hypothesis import strategies as st

from win95maze.base.errors import BadInputError
from win95maze.media.models import part
from win95maze.media.models.load import load_model
from win95maze.media.models.mesh_building import MOST_DRAWN

SQUARE = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n"


def rows_of(path):
    (submesh,) = load_model(path)
    return submesh.vertices


def loaded(folder, name, content):
    path = folder / name
    if isinstance(content, str | bytes):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    else:
        content.export(path)
    rows = rows_of(path)
    assert rows.dtype == np.float32 and rows.shape[1] == 6 and len(rows) % 3 == 0
    positions, normals = rows[:, :3], rows[:, 3:]
    assert np.linalg.norm(positions, axis=1).max() == pytest.approx(1, abs=1e-5)
    assert positions.min(axis=0) == pytest.approx(-positions.max(axis=0), abs=1e-5)
    assert np.linalg.norm(normals, axis=1) == pytest.approx(1, abs=1e-5)
    return positions, normals


@pytest.mark.parametrize("suffix", ["obj", "stl", "ply", "glb"])
def test_a_box_is_centred_scaled_upright_and_flat_shaded(tmp_path, suffix):
    box = trimesh.creation.box([100, 300, 200] if suffix == "stl" else [100, 200, 300])
    positions, normals = loaded(tmp_path, f"box.{suffix}", box.apply_translation([900, -50, 7]))
    assert positions.max(axis=0) == pytest.approx(np.array([1, 2, 3]) / 14**0.5)
    assert np.abs(normals).max(axis=1) == pytest.approx(1)
    assert ((positions * normals).sum(axis=1) > 0).all()


def test_a_ball_is_smooth_though_an_stl_shares_no_vertices(tmp_path):
    positions, normals = loaded(tmp_path, "BALL.STL", trimesh.creation.icosphere(2))
    assert normals == pytest.approx(positions, abs=0.03)


def test_a_scene_is_placed_by_its_transforms_mirrored_ones_too(tmp_path):
    scene = trimesh.Scene()
    scene.add_geometry(trimesh.creation.box(), geom_name="box")
    mirrored = np.diag([-1.0, 1, 1, 1])
    mirrored[1, 3] = 3
    scene.graph.update("copy", matrix=mirrored, geometry="box")
    positions, normals = loaded(tmp_path, "pair.glb", scene)
    assert len(positions) == 72
    assert positions.max(axis=0) == pytest.approx(np.array([1, 4, 1]) / 18**0.5)
    assert ((positions * normals)[:, 0] >= 0).all()


def test_a_fine_model_is_thinned_and_keeps_its_shape(tmp_path):
    positions, normals = loaded(tmp_path, "fine.ply", trimesh.creation.icosphere(6))
    assert MOST_DRAWN / 3 < len(positions) / 3 <= MOST_DRAWN
    assert np.linalg.norm(positions, axis=1).min() > 0.99
    assert np.median((positions * normals).sum(axis=1)) > 0.999


def test_simplifying_keeps_a_flat_panel_and_copes_with_fans(tmp_path):
    floor = trimesh.Trimesh([(-3, -1, -3), (3, -1, -3), (0, -1, 3)], [(0, 1, 2)])
    for model in floor + trimesh.creation.icosphere(5), trimesh.creation.cylinder(1, 1, 6000):
        corners = loaded(tmp_path, "model.stl", model)[0].reshape(-1, 3, 3)
        radius = np.linalg.norm(model.vertices - model.bounds.mean(axis=0), axis=1).max()
        assert len(corners) <= MOST_DRAWN
        area = trimesh.triangles.area(corners).sum() * radius**2
        assert area == pytest.approx(model.area, rel=0.01)


@pytest.mark.parametrize(
    "content",
    [
        ("# modèle\no carré\n" + SQUARE).encode("latin-1"),
        SQUARE.encode("utf-16"),
        SQUARE.replace("\n", "\r").encode("utf-8-sig"),
        SQUARE.replace(" ", "\t").replace("\n", "  # note\n  "),
        "mtllib gone.mtl\nusemtl a\n" + SQUARE.replace("1 2 3 4", "1/9/9 2//9 \\\n3/9 4"),
        SQUARE.replace("1 2 3 4", "-4 -3 -2 -1") + "v 9 9 9\n",
        "v\n" + SQUARE.replace("1 2 3 4", "1 /1 2 /1 3 /1 4 /1"),
        SQUARE + "f 1 1 2\nl 1 2\n",
        SQUARE.replace("v 1", "v 1e300").replace(" 1 0\n", " 1e300 0\n"),
    ],
)
def test_obj_files_as_programs_write_them(tmp_path, content):
    positions, _ = loaded(tmp_path, "square.obj", content)
    assert np.abs(positions) == pytest.approx(np.tile([0.5**0.5, 0.5**0.5, 0], (6, 1)))


def test_stl_and_ply_files_as_programs_write_them(tmp_path):
    box = trimesh.creation.box()
    text = box.export(file_type="stl_ascii").replace("solid", "solid pièce", 1)
    ply = box.export(file_type="ply").replace(b"comment", b"comment \xe9")
    files = {
        "text.stl": text.encode("latin-1"),
        "padded.stl": b"solid" + box.export(file_type="stl")[5:] + b"\0\0",
        "comment.ply": ply,
        "text.ply": box.export(file_type="ply", encoding="ascii"),
    }
    for name, content in files.items():
        assert len(loaded(tmp_path, name, content)[0]) == 36


@pytest.mark.parametrize(
    "name, content, cause",
    [
        *((f"empty.{s}", "", "no surface|not a valid") for s in ["obj", "stl", "ply", "glb"]),
        *((f"text.{s}", "hello " * 50, "no surface|not a valid") for s in ["obj", "stl", "glb"]),
        ("points.obj", "v 0 0 0\nv 1 1 1\n", "only points"),
        ("line.obj", "v 0 0 0\nv 1 1 1\nv 2 2 2\nf 1 2 3\n", "no surface"),
        ("dot.obj", "v 1 1 1\nv 1 1 1\nv 1 1 1\nf 1 2 3\n", "no surface"),
        ("nan.obj", SQUARE.replace("v 1 1", "v nan 1"), "not numbers"),
        ("index.obj", SQUARE.replace("4", "40"), "not a valid OBJ"),
        ("model.fbx", SQUARE, "not an OBJ, STL, PLY or glTF"),
        ("draco.gltf", '{"extensionsRequired":["KHR_draco_mesh_compression"]}', "without Draco"),
        ("ktx2.gltf", '{"extensionsRequired":["KHR_texture_basisu"]}', "'KHR_texture_basisu'"),
        ("many.ply", "ply\nelement face 2000001\nproperty list int int a\nend_header\n", "2,000,"),
    ],
)
def test_a_bad_model_is_named_with_its_cause(tmp_path, name, content, cause):
    with pytest.raises(BadInputError, match=cause) as raised:
        loaded(tmp_path, name, content)
    assert name in str(raised.value)


@pytest.mark.parametrize("suffix", ["obj", "stl", "ply", "glb"])
def test_the_triangle_limit_holds_for_each_format(tmp_path, monkeypatch, suffix):
    monkeypatch.setattr(part, "MOST_TRIANGLES", 11)
    with pytest.raises(BadInputError, match="limit of 11 triangles"):
        loaded(tmp_path, f"box.{suffix}", trimesh.creation.box())


def test_files_that_cannot_be_read(tmp_path):
    os.mkfifo(tmp_path / "pipe.obj")
    with (tmp_path / "vast.stl").open("wb") as file:
        file.write(bytes(80) + struct.pack("<I", 10**7))
        file.truncate(part.MOST_BYTES + 1)
    causes = {"pipe.obj": "nothing writes", "vast.stl": "256 MB", "gone.obj": "No such file"}
    for name, cause in causes.items():
        with pytest.raises(BadInputError, match=cause):
            load_model(tmp_path / name)


@given(
    suffix=st.sampled_from(["obj", "stl", "ply", "glb"]),
    edits=st.lists(st.tuples(st.integers(0, 2000), st.integers(0, 255)), max_size=3),
    length=st.integers(0, 3000),
)
def test_a_damaged_file_gives_a_model_or_our_error(tmp_path_factory, suffix, edits, length):
    exported = trimesh.creation.box().export(file_type=suffix)
    data = bytearray(exported.encode() if isinstance(exported, str) else exported)
    for place, value in edits:
        data[place % len(data)] = value
    try:
        loaded(tmp_path_factory.getbasetemp(), f"damaged.{suffix}", bytes(data[:length]))
    except BadInputError as error:
        assert "damaged" in str(error)


FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.mark.parametrize("name", ["strips.ply", "box.gltf"])
def test_a_cube_as_strips_and_as_text(name):
    corners = rows_of(FIXTURES / name)[:, :3].reshape(-1, 3, 3)
    assert len(corners) == 12
    assert abs(np.linalg.det(corners).sum() / 6) == pytest.approx((2 / 3**0.5) ** 3)


@pytest.mark.parametrize("binary", [False, True])
@pytest.mark.parametrize(
    "element, lists",
    [
        ("tristrips", [[0, 1, 2, -1, 2, 3, 4, 5, 6, -1]]),
        ("tristrips", [[0, 1, 2], [2, 3, 4, 5, 6]]),
        ("face", [[0, 1, 2], [2, 3, 5, 4], [], [4, 5, 6]]),
    ],
)
def test_ply_strips_and_faces_of_unequal_length(tmp_path, binary, element, lists):
    points = np.array([(x, y, 0) for x in range(4) for y in range(2)], "<f4")
    rows = [*points, *(np.array([len(each), *each], "<i4") for each in lists)]
    header = (
        f"ply\nformat {'binary_little_endian' if binary else 'ascii'} 1.0\nelement vertex 8\n"
        f"property float x\nproperty float y\nproperty float z\nelement {element} {len(lists)}\n"
        "property list int int vertex_indices\nend_header\n"
    )
    text = "".join(" ".join(map(str, row)) + "\n" for row in rows)
    body = b"".join(row.tobytes() for row in rows) if binary else text.encode()
    (tmp_path / "strips.ply").write_bytes(header.encode() + body)
    a, b, c = rows_of(tmp_path / "strips.ply")[:, :3].reshape(-1, 3, 3).swapaxes(0, 1)
    assert np.cross(b - a, c - a)[:, 2] == pytest.approx([-0.4] * 4)


@pytest.mark.parametrize("encoding", ["ascii", "binary"])
def test_a_ply_whose_length_is_not_as_its_header_says_is_refused(tmp_path, encoding):
    whole = trimesh.creation.box().export(file_type="ply", encoding=encoding)
    for content in whole[:-4], whole.replace(b"face 12", b"face 11"):
        with pytest.raises(BadInputError, match="not a valid PLY"):
            loaded(tmp_path, "box.ply", content)


def test_a_gltf_may_have_its_buffers_beside_it(tmp_path):
    model = json.loads((FIXTURES / "box.gltf").read_text())
    for number, buffer in enumerate(model["buffers"]):
        (tmp_path / f"Part {number}.bin").write_bytes(base64.b64decode(buffer["uri"].split(",")[1]))
        buffer["uri"] = f"Part%20{number}.bin"
    (tmp_path / "box.gltf").write_text(json.dumps(model), "utf-8-sig")
    assert np.array_equal(rows_of(tmp_path / "box.gltf"), rows_of(FIXTURES / "box.gltf"))
    (tmp_path / "Part 1.bin").unlink()
    with pytest.raises(
        BadInputError, match=r"needs 'Part 1\.bin': put that file in the same folder"
    ):
        load_model(tmp_path / "box.gltf")
