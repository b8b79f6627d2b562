import base64
import io
import json
import os
import struct
from random import Random

import numpy as np
import pytest
import trimesh
from PIL import Image

from win95maze.media.models import folder as model_folder
from win95maze.media.models import obj
from win95maze.media.models.load import load_model
from win95maze.media.models.mesh_building import MOST_DRAWN

RED, GREEN, BLUE, WHITE, GREY = (1, 0, 0), (0, 1, 0), (0, 0, 1), (1, 1, 1), (0.75,) * 3
QUARTERS = np.array([[RED, GREEN], [BLUE, WHITE]])

# Every flat model here is a square, made of a left half and a right half.
POINTS = [(0, 0, 0), (1, 0, 0), (2, 0, 0), (0, 2, 0), (1, 2, 0), (2, 2, 0)]
LEFT, RIGHT = (0, 1, 4, 3), (1, 2, 5, 4)
VERTICES = "".join(f"v {x} {y} {z}\nvt {x / 2} {y / 2}\n" for x, y, z in POINTS)
LEFT_FACE, RIGHT_FACE = "f 1/1 2/2 5/5 4/4\n", "f 2/2 3/3 6/6 5/5\n"
HALVES = f"mtllib m.mtl\n{VERTICES}usemtl a\n{LEFT_FACE}usemtl b\n{RIGHT_FACE}"
TEXTURED = "newmtl a\nKd 0 0 0\nmap_Kd {0}\nnewmtl b\nKd 0 1 0\n"


def png(pixels):
    Image.fromarray(np.uint8(np.rint(np.array(pixels) * 255))).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def loaded(folder, files):
    """Write the files, and load the first."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    mesh = load_model(folder / next(iter(files)))
    assert sum(len(rows) for rows, _ in mesh) <= 3 * MOST_DRAWN
    for rows, _ in mesh:
        assert rows.dtype == np.float32
        assert np.allclose(np.linalg.norm(rows[:, 3:6], axis=1), 1)
        assert ((rows[:, 6:9] >= 0) & (rows[:, 6:9] <= 1)).all()
    return mesh


def shapes(mesh):
    return [rows.shape for rows, _ in mesh]


def seen(mesh, across, down):
    """The colour at a place on the square, from (0, 0) at its top left to (1, 1)."""
    place = np.array([across - 0.5, 0.5 - down]) * 2**0.5
    for rows, texture in mesh:
        corners = rows.reshape(len(rows) // 3, 3, -1).astype(float)
        onward, back = (np.roll(corners[..., :2] - place, turn, axis=1) for turn in (-1, 1))
        weights = onward[..., 0] * back[..., 1] - onward[..., 1] * back[..., 0]
        weights /= weights.sum(axis=1, keepdims=True)
        if weights[inside := weights.min(axis=1).argmax()].min() > -1e-6:
            paint = weights[inside] @ corners[inside, :, 6:]
            return paint[:3] * (texel(texture, paint[3:]) if texture else 1)
    raise AssertionError("there is a hole")


def texel(texture, uv):
    ways = {"repeat": uv % 1, "mirror": 1 - abs(uv % 2 - 1), "clamp": uv.clip(0, 0.999)}
    place = [ways[wrap][axis] for axis, wrap in enumerate(texture.wraps)]
    return np.divide(texture.image.getpixel(tuple(np.multiply(place, texture.image.size))), 255)


def shows(mesh, picture, within=0.02):
    """Whether the square shows a picture, judged at the middle of each of its pixels."""
    height, width, _ = np.shape(picture)
    places = [((x + 0.5) / width, (y + 0.5) / height) for y, x in np.ndindex(height, width)]
    drawn = np.reshape([seen(mesh, *place) for place in places], (height, width, 3))
    return drawn == pytest.approx(np.array(picture), abs=within)


def test_obj_materials_meet_at_a_sharp_border(tmp_path):
    mesh = loaded(tmp_path, {"m.obj": HALVES, "m.mtl": "newmtl a\nKd 1 0 0\nnewmtl b\n kd .2 #\n"})
    assert shapes(mesh) == [(12, 9)]
    assert shows(mesh, [[RED] * 50 + [(0.2, 0.2, 0.2)] * 50], within=1e-6)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize(
    "written, on_disk",
    [
        ("my modèle.mtl", "my modèle.mtl"),
        ("MODÈLE.MTL", "mode\u0300le.mtl"),
        (".\\Parts\\a.mtl", "parts/a.mtl"),
        ("C:\\Users\\Zoë\\a.mtl", "a.mtl"),
        ('"a b.mtl"', "a b.mtl"),
        ("gone.mtl a.mtl # two", "a.mtl"),
        ("renamed.mtl", "m.mtl"),
    ],
)
def test_an_mtl_is_found_however_it_is_named(tmp_path, written, on_disk, encoding):
    text = HALVES.replace("m.mtl", written).replace("usemtl a", "usemtl Matériau #1")
    text = text.replace("usemtl b", "usemtl MATÉRIAU #2")
    mtl = "newmtl Matériau #1\r\nKd 1 0 0\r\nnewmtl Matériau #2\r\nKd 0 0 1\r\n"
    mesh = loaded(tmp_path, {"m.obj": text.encode(encoding), on_disk: mtl.encode(encoding)})
    assert shows(mesh, [[RED, BLUE]])


@pytest.mark.parametrize("white", [1, 255])
def test_obj_vertex_colours_come_before_a_default_material(tmp_path, white):
    vertices = "".join(f"v {x} {y} {z} {white * x / 2} 0 {white}\n" for x, y, z in POINTS)
    files = {"m.obj": HALVES.replace(VERTICES, vertices), "m.mtl": "newmtl a\nKd .8 .8 .8"}
    assert shows(loaded(tmp_path, files), [[(0.25, 0, 1), (0.75, 0, 1)]])


@pytest.mark.parametrize(
    "line, left",
    [
        ("Maps\\My Skin.PNG", [RED, BLUE]),
        ("-bm 1 -imfchan r -blendu off /home/zoe/maps/my skin.png", [RED, BLUE]),
        ("-o 0.5 0.5 0 maps/my skin.png # moved", [WHITE, GREEN]),
        ("-s 1 0.5 maps/my skin.png", [BLUE, BLUE]),
        ("-clamp on -o 7 0 maps/my skin.png", [GREEN, WHITE]),
    ],
)
def test_an_obj_texture_is_upright_and_replaces_kd(tmp_path, line, left):
    files = {"m.obj": HALVES, "m.mtl": TEXTURED.format(line), "maps/my skin.png": png(QUARTERS)}
    assert shows(loaded(tmp_path, files), [[colour, GREEN] for colour in left])


def test_an_obj_with_relative_indices_keeps_its_texture(tmp_path):
    text = HALVES.replace(LEFT_FACE, "f -6/-6/1 -5/-5/1 \\\n-2/-2/1 -3/-3/1\nvt 9 9\n")
    files = {"m.obj": text, "m.mtl": TEXTURED.format("t.png"), "t.png": png(QUARTERS)}
    assert shows(loaded(tmp_path, files), [[RED, GREEN], [BLUE, GREEN]])


@pytest.mark.parametrize(
    "name", ["gone.png", "cut.png", "pipe.png", "folder", "loop.png", "link.png", "../t.png", "{}"]
)
def test_a_texture_that_is_bad_or_outside_the_folder_leaves_its_part_grey(tmp_path, name):
    outside, folder = tmp_path / "t.png", tmp_path / "model"
    outside.write_bytes(png(QUARTERS))
    (folder / "folder").mkdir(parents=True)
    os.mkfifo(folder / "pipe.png")
    (folder / "link.png").symlink_to(outside)
    (folder / "loop.png").symlink_to("loop.png")
    mtl = TEXTURED.format(name.format(outside))
    mesh = loaded(folder, {"m.obj": HALVES, "m.mtl": mtl, "cut.png": png(QUARTERS)[:45]})
    assert shows(mesh, [[GREY, GREEN]], within=1e-6)


@pytest.mark.parametrize("limit", ["MOST_TEXTURES", "MOST_TEXTURE_BYTES", "MOST_PIXELS_IN_ALL"])
def test_a_texture_past_a_limit_leaves_its_part_grey(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(model_folder, limit, 0)
    files = {"m.obj": HALVES, "m.mtl": TEXTURED.format("t.png"), "t.png": png(QUARTERS)}
    assert shows(loaded(tmp_path, files), [[GREY, GREEN]])


@pytest.mark.parametrize(
    "mtl",
    [
        Random(0).randbytes(999),
        "newmtl a\nKd nan x",
        "newmtl a\nKd 1 0 0" + " " * obj.MOST_MTL_BYTES,
    ],
    ids=["noise", "no numbers", "too big"],
)
def test_a_model_whose_only_mtl_is_bad_has_no_colours(tmp_path, mtl):
    assert shapes(loaded(tmp_path, {"m.obj": HALVES, "m.mtl": mtl})) == [(12, 6)]


def ply(form, kind, faces, by_vertex=None, by_face=None, prefix=""):
    """A PLY with texture coordinates too, as Blender writes it."""
    colour = "".join(f"property {kind} {prefix}{name}\n" for name in ("red", "green", "blue"))
    header = (
        f"ply\nformat {form} 1.0\nelement vertex 6\n"
        + "".join(f"property float {name}\n" for name in "xyzst")
        + f"{colour if by_vertex else ''}element face {len(faces)}\n"
        + f"property list uchar int vertex_indices\n{colour if by_face else ''}end_header\n"
    )
    code = {"uchar": "B", "ushort": "H", "float": "f"}[kind]
    rows = [("5f", (*point, point[0], point[1])) for point in POINTS]
    rows += [(f"B{len(face)}i", (len(face), *face)) for face in faces]
    colours = [*(by_vertex or [()] * 6), *(by_face or [()] * len(faces))]
    rows = [(f + code * len(c), (*row, *c)) for (f, row), c in zip(rows, colours, strict=True)]
    if form == "ascii":
        return header + "".join(" ".join(map(str, row)) + "\n" for _, row in rows)
    order = ">" if "big" in form else "<"
    return header.encode() + b"".join(struct.pack(order + codes, *row) for codes, row in rows)


@pytest.mark.parametrize("form", ["ascii", "binary_little_endian", "binary_big_endian"])
@pytest.mark.parametrize(
    "kind, white", [("uchar", 255), ("ushort", 65535), ("float", 1), ("float", 255)]
)
def test_ply_colours_of_vertices_and_of_faces(tmp_path, form, kind, white):
    by_vertex = [(white * (y > 0), 0, white) for _, y, _ in POINTS]
    mesh = loaded(tmp_path, {"m.ply": ply(form, kind, [LEFT, RIGHT], by_vertex)})
    assert shows(mesh, [[(0.75, 0, 1)], [(0.25, 0, 1)]])
    by_face = [(white, 0, 0), (0, white, 0)]
    mesh = loaded(tmp_path, {"m.ply": ply(form, kind, [LEFT, RIGHT], [(white,) * 3] * 6, by_face)})
    assert shows(mesh, [[RED] * 9 + [GREEN] * 9] * 2)


@pytest.mark.parametrize("form", ["ascii", "binary_little_endian"])
def test_a_ply_of_mixed_polygons_keeps_each_colour_on_its_face(tmp_path, form):
    faces, colours = [LEFT, (1, 2, 5), (1, 5, 4)], [RED, GREEN, BLUE]
    mesh = loaded(tmp_path, {"m.ply": ply(form, "float", faces, None, colours, "diffuse_")})
    assert shows(mesh, [[RED, BLUE], [RED, GREEN]])


def glb(materials, colours=None, image=None, uv="TEXCOORD_0", whole=None, **more):
    """The square, with a material or None for each half."""
    header = {"asset": {"version": "2.0"}, "bufferViews": [], "accessors": []}
    body = bytearray()

    def view(data):
        header["bufferViews"].append(
            {"buffer": 0, "byteOffset": len(body), "byteLength": len(data)}
        )
        body.extend(data + bytes(-len(data) % 4))
        return len(header["bufferViews"]) - 1

    def accessor(values):
        header["accessors"].append({
            "bufferView": view(values.tobytes()),
            "componentType": {"uint8": 5121, "uint16": 5123, "float32": 5126}[values.dtype.name],
            "count": len(values),
            "type": f"VEC{values.shape[1]}" if values.ndim > 1 else "SCALAR",
        })  # fmt: skip
        return len(header["accessors"]) - 1

    places = np.float32([(x / 2, 1 - y / 2) for x, y, _ in POINTS])
    attributes = {"POSITION": accessor(np.float32(POINTS)), uv: accessor(places)}
    if whole:
        attributes[uv] = accessor(np.uint16(places * 65535))
        header["accessors"][-1] |= whole
    if colours is not None:
        attributes["COLOR_0"] = accessor(colours)
    parts = [
        {"attributes": attributes, "indices": accessor(np.uint16([a, b, c, a, c, d]))}
        | ({} if materials[number] is None else {"material": number})
        for number, (a, b, c, d) in enumerate([LEFT, RIGHT])
    ]
    header |= {
        "materials": [material or {} for material in materials],
        "images": [{"bufferView": view(image or png(QUARTERS))}],
        "textures": [{"source": 0, "sampler": 0}],
        "samplers": [{}],
        "meshes": [{"primitives": parts}],
        "nodes": [{"mesh": 0}],
        "scenes": [{"nodes": [0]}],
        "buffers": [{"byteLength": len(body)}],
    }
    text = json.dumps(header | more).encode()
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(body), b"BIN")
    return {"m.glb": struct.pack("<4sII", b"glTF", 2, 12 + len(chunks + body)) + chunks + body}


def factor(*colour):
    return {"pbrMetallicRoughness": {"baseColorFactor": [*colour, 1]}}


def textured(colour=WHITE, **more):
    usual = {"baseColorFactor": [*colour, 1], "baseColorTexture": {"index": 0, **more}}
    return {"pbrMetallicRoughness": usual}


def test_glb_factors_are_linear_and_a_part_with_none_is_grey(tmp_path):
    mesh = loaded(tmp_path, glb([factor(0.5, 0.001, 1), None]))
    assert shows(mesh, [[(0.7354, 0.0129, 1), GREY]], within=1e-4)
    older = {"extensions": {"KHR_materials_pbrSpecularGlossiness": {"diffuseFactor": [*RED, 1]}}}
    assert shows(loaded(tmp_path, glb([older, factor(*BLUE)])), [[RED, BLUE]])
    assert shapes(loaded(tmp_path, glb([None, None]))) == [(12, 6)]


@pytest.mark.parametrize(
    "colour", [np.float32([1, 0.2, 0]), np.uint8([255, 51, 0, 9]), np.uint16([65535, 13107, 0, 0])]
)
def test_glb_vertex_colours_are_linear_and_multiply_the_factor(tmp_path, colour):
    mesh = loaded(tmp_path, glb([None, factor(0.5, 0.5, 1)], np.tile(colour, (6, 1))))
    assert shows(mesh, [[(1, 0.4845, 0), (0.7354, 0.3492, 0)]], within=1e-4)


def test_a_glb_texture_is_multiplied_by_the_factor_and_the_vertex_colours(tmp_path):
    files = glb([textured((0.5, 1, 1))] * 2, np.tile(np.float32([0.4, 1, 0.5]), (6, 1)))
    assert shows(loaded(tmp_path, files), QUARTERS * (0.4845, 1, 0.7354))


def moved(**transform):
    return textured(extensions={"KHR_texture_transform": transform})


@pytest.mark.parametrize(
    "material, more, picture",
    [
        (textured(texCoord=1), {"uv": "TEXCOORD_1"}, QUARTERS),
        (textured(), {"images": [{"uri": "my%20skin.png"}]}, QUARTERS),
        (
            textured(),
            {"images": [{"uri": f"data:;base64,{base64.b64encode(png(QUARTERS)).decode()}"}]},
            QUARTERS,
        ),
        (moved(scale=[2, 1]), {}, np.tile(QUARTERS, (1, 2, 1))),
        (moved(offset=[1, 0]), {"samplers": [{"wrapS": 33648}]}, QUARTERS[:, ::-1]),
        (moved(offset=[0, 1]), {"samplers": [{"wrapT": 33071}]}, QUARTERS[[1, 1]]),
        (moved(rotation=np.pi / 2), {}, np.rot90(QUARTERS, -1)),
    ],
)
def test_glb_textures_as_programs_write_them(tmp_path, material, more, picture):
    files = glb([material] * 2, **more) | {"my skin.png": png(QUARTERS)}
    assert shows(loaded(tmp_path, files), picture)


@pytest.mark.parametrize(
    "material, more",
    [
        (textured(), {"image": b"no image"}),
        (textured(), {"images": [{"uri": "gone.png"}]}),
        (textured(index=9), {}),
        (moved(scale="big"), {}),
        (factor("red"), {}),
        ({"pbrMetallicRoughness": 7}, {}),
    ],
)
def test_a_damaged_glb_material_leaves_its_part_grey(tmp_path, material, more):
    assert shows(loaded(tmp_path, glb([material, factor(*GREEN)], **more)), [[GREY, GREEN]])


def test_a_mirrored_part_takes_its_texture_with_it(tmp_path):
    files = glb([textured()] * 2, nodes=[{"mesh": 0, "scale": [-1, 1, 1]}])
    assert shows(loaded(tmp_path, files), QUARTERS[:, ::-1])


@pytest.mark.parametrize("size", [(8, 8), (12, 5)])
def test_pixel_art_on_a_few_triangles_is_still_there(tmp_path, size):
    art = np.random.default_rng(0).random((*size, 3))
    assert shows(loaded(tmp_path, glb([textured()] * 2, image=png(art))), art)


def test_parts_that_share_a_texture_are_drawn_together(tmp_path):
    assert shapes(loaded(tmp_path, glb([textured(), textured(RED)]))) == [(12, 11)]


@pytest.mark.parametrize("normalized", [False, True])
def test_a_quantised_gltf(tmp_path, normalized):
    """As gltfpack writes: whole numbers, which a transform scales if they are not `normalized`."""
    material = textured() if normalized else moved(scale=[1 / 65535] * 2)
    assert shows(loaded(tmp_path, glb([material] * 2, whole={"normalized": normalized})), QUARTERS)


def with_texture(mesh, uv, picture):
    image = Image.open(io.BytesIO(png(picture)))
    material = trimesh.visual.material.PBRMaterial(baseColorTexture=image)
    mesh.visual = trimesh.visual.TextureVisuals(uv, material)
    return mesh


def test_a_simplified_model_keeps_its_colours(tmp_path):
    ball = trimesh.creation.uv_sphere(count=(80, 80))
    ball.visual.vertex_colors = (ball.vertices + 1) / 2
    ((rows, _),) = loaded(tmp_path, {"m.ply": ball.export(file_type="ply")})
    assert len(rows) < 3 * len(ball.faces)
    assert np.abs(rows[:, 6:] - (rows[:, :3] + 1) / 2).max() < 0.02


def test_a_simplified_model_keeps_its_texture_on_both_sides_of_a_seam(tmp_path):
    half = trimesh.Trimesh(POINTS, [(0, 1, 4), (0, 4, 3)], process=False)
    for _ in range(7):
        half = half.subdivide()
    sheet = half + half.copy().apply_translation([1, 0, 0])
    # The halves show each other's side of the image.
    uv = np.vstack([half.vertices[:, :2] / 2 + (0.5, 0), half.vertices[:, :2] / 2])
    art = np.random.default_rng(0).random((8, 8, 3))
    mesh = loaded(tmp_path, {"m.glb": with_texture(sheet, uv, art).export(file_type="glb")})
    assert shows(mesh, np.roll(art, 4, axis=1))
    corners = mesh[0].vertices.reshape(-1, 3, 11)
    assert np.ptp(corners[..., 9], axis=1).max() < 0.2


@pytest.mark.parametrize("name", ["m.mtl", "t.png"])
def test_no_damage_beside_an_obj_refuses_it(tmp_path, name):
    random = Random(0)
    mtl = TEXTURED.format("-s 1 1 -o 0 0 t.png").encode()
    files = {"m.obj": HALVES, "m.mtl": mtl, "t.png": png([[RED, RED]])}
    for _ in range(100):
        data = bytearray(files[name])
        data[random.randrange(len(data))] = random.randrange(256)
        assert sum(len(rows) for rows, _ in loaded(tmp_path, files | {name: bytes(data)})) == 12
