import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

from tests.media.mazefiles.pictures import drawn
from tests.media.mazefiles.samples import ends, perfect, read, written
from win95maze.base.errors import BadInputError
from win95maze.engine.maze.blocks import from_blocks, solid_blocks, to_blocks
from win95maze.engine.maze.solve import route_of

SOLID = solid_blocks(to_blocks(perfect(8, 6)))
SOLID[0, 3] = SOLID[-1, 11] = False
MAZE = from_blocks(SOLID, (3, 0), [(11, 12)])


def painted(wall=(0, 0, 0), path=(255, 255, 255), solid=SOLID):
    return Image.fromarray(np.where(solid[..., None], wall, path).astype(np.uint8))


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def with_thin_walls(wall, corridor):
    rows, columns = (np.resize([wall, corridor], side) for side in SOLID.shape)
    return painted(solid=SOLID.repeat(rows, axis=0).repeat(columns, axis=1))


def turned():
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(painted().transpose(Image.Transpose.ROTATE_90), exif=exif)


def enlarged(size):
    return painted().resize(size, Image.Resampling.NEAREST)


FILES = {
    **{mode: saved(painted().convert(mode)) for mode in ("1", "L", "LA", "P", "RGB", "RGBA")},
    **{kind: saved(painted(), kind) for kind in ("BMP", "GIF", "TIFF", "PPM", "JPEG")},
    "WebP": saved(painted(), "WEBP", lossless=True),
    "CMYK": saved(painted().convert("CMYK"), "TIFF"),
    "16 bits": saved(Image.fromarray(np.where(SOLID, 3000, 60000).astype(np.uint16))),
    "floats": saved(Image.fromarray((~SOLID).astype(np.float32)), "TIFF"),
    "0 and 1": saved(Image.fromarray((~SOLID).astype(np.uint8))),
    "transparent paths": saved(painted((0, 0, 0, 255), (0, 0, 0, 0))),
    "red on cream": saved(painted((200, 0, 0), (255, 250, 220))),
    "black on green": saved(painted(path=(0, 200, 0))),
    "grey on white": saved(painted((150, 150, 150))),
    "EXIF rotation": turned(),
    "twice the size": saved(enlarged((34, 26))),
    "ten times, as JPEG": saved(enlarged((170, 130)), "JPEG"),
    "no whole multiple": saved(enlarged((300, 229))),
    "smoothly enlarged": saved(painted().resize((340, 260), Image.Resampling.BICUBIC)),
    "a margin": saved(ImageOps.expand(enlarged((68, 52)), 7, "white")),
    "thin walls": saved(with_thin_walls(2, 14)),
    "hairlines": saved(ImageOps.expand(with_thin_walls(1, 9), 5, "white")),
}


@pytest.mark.parametrize("name", FILES)
def test_images_as_people_have_them(name):
    found = read(FILES[name])
    assert (found.maze, found.format) == (MAZE, "image")


def test_enlargement_is_reported():
    assert read(FILES["twice the size"]).remarks == ("read 34x26 pixels as 17x13 blocks",)
    assert read(FILES["RGB"]).remarks == ()


@pytest.mark.parametrize("thickness", [0, 1, 2])
@pytest.mark.parametrize("pillar", [False, True])
def test_a_hall_is_not_taken_for_an_enlargement(thickness, pillar):
    solid = np.pad(np.zeros((40 - 2 * thickness,) * 2, bool), thickness, constant_values=True)
    solid[18:22, 18:22] = pillar
    assert read(saved(painted(solid=solid))).maze.cells == from_blocks(solid).cells


def test_a_few_large_rooms_are_not_taken_for_an_enlargement():
    solid = np.zeros((101, 121), bool)
    solid[::20] = solid[:, ::20] = True
    solid[20:100:20, 10::20] = solid[10::20, 20:120:20] = False
    assert read(saved(painted(solid=solid))).maze.cells == from_blocks(solid).cells


def test_dungeons_are_not_taken_for_enlargements():
    random = np.random.default_rng(0)
    for _ in range(500):
        solid = np.ones(random.integers(14, 60, 2), bool)
        for y, x, height, width in random.integers(1, [*solid.shape, 12, 12], (6, 4)):
            solid[y : y + height, x : x + width] = False
        solid[[0, -1]] = solid[:, [0, -1]] = True
        assert read(saved(painted(solid=solid))).maze.cells == from_blocks(solid).cells


def test_a_painted_route_is_path():
    image = painted()
    for x in range(1, 16, 2):
        image.putpixel((x, 1), (255 - 16 * x, 0, 16 * x))
    assert read(saved(image)).maze == MAZE


def test_a_green_and_a_red_block_are_the_ends():
    image = painted()
    image.putpixel((5, 5), (0, 160, 0))
    image.putpixel((9, 7), (255, 0, 0))
    assert ends(read(saved(image.resize((51, 39), Image.Resampling.NEAREST)))) == ((5, 5), (9, 7))


def test_our_images_are_plain_black_and_white():
    pixels = np.asarray(Image.open(io.BytesIO(written(MAZE, "image"))).convert("L"))
    assert np.array_equal(pixels, np.where(SOLID, 0, 255))


def claiming(width, height):
    """A PNG with no pixels to decode behind its header."""
    data = saved(Image.new("1", (1, 1)))
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (claiming(2049, 3), "2049x3 pixels is over the limit of 2048"),
        (claiming(10_000, 10_000), "over the limit of 2048"),
        (claiming(15_000, 15_000), "over the limit of 2048"),
        (FILES["RGB"][:60], "damaged"),
        (FILES["RGB"][:10], "not a whole image"),
        (saved(Image.new("L", (9, 9))), "dark all over"),
        (saved(Image.linear_gradient("L")), "half-tones"),
        (saved(painted((255, 255, 255, 255), (0, 0, 0, 0))), "white and transparent"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(data, message):
    with pytest.raises(BadInputError, match=message):
        read(data)


@pytest.mark.parametrize("hundred", range(3))
def test_a_picture_in_any_style_is_read_rightly_or_refused(hundred):
    refused = 0
    for seed in range(100 * hundred, 100 * hundred + 100):
        data, maze, style = drawn(seed)
        try:
            assert read(data).maze == maze, (seed, style)
        except BadInputError:
            refused += 1
            assert style["kind"] == "thin" or style["quality"] or style["scale"] != 1, (seed, style)
    assert refused < 30


@pytest.mark.parametrize("border", [True, False])
def test_a_solvers_tiles_with_both_ends_inside(border):
    solid = solid_blocks(to_blocks(perfect(8, 6)))[np.s_[:, :] if border else np.s_[1:-1, 1:-1]]
    maze = from_blocks(solid, (2 + border, 2 + border), [(12 + border, 8 + border)])
    tiles = np.where(solid[..., None], (40, 40, 40), (212, 97, 85)).astype(np.uint8)
    for x, y in route_of(maze):
        tiles[y, x] = 220, 235, 113
    tiles[maze.start[::-1]], tiles[maze.goals[0][::-1]] = (0, 171, 28), (255, 0, 0)
    pixels = tiles.repeat(50, axis=0).repeat(50, axis=1)
    for line in 0, 1, 49:
        pixels[line::50] = pixels[:, line::50] = 0
    assert read(saved(Image.fromarray(pixels))).maze == maze


def test_a_margin_in_the_walls_colour_is_dropped():
    assert read(saved(ImageOps.expand(enlarged((170, 130)), 23, "black"))).maze == MAZE


def rings():
    image = Image.new("L", (400, 400), "white")
    for gap in range(20, 180, 30):
        ImageDraw.Draw(image).arc((gap, gap, 400 - gap, 400 - gap), 7 * gap, 7 * gap - 20, 0, 4)
    return image


def test_a_picture_with_no_lattice_is_not_read_in_silence():
    assert "no even lattice" in read(saved(rings())).remarks[-1]
    smooth = saved(rings().resize((333, 333), Image.Resampling.BILINEAR))
    with pytest.raises(BadInputError, match=r"no even lattice .* --format pixels"):
        read(smooth)
    assert read(smooth, "pixels").maze.width == 333


def test_a_route_round_the_outside_is_remarked_on():
    solid = np.pad(SOLID[1:-1, 1:-1], 2)
    assert read(saved(painted(solid=solid))).remarks == (
        "the route runs round the outside of the walls",
    )


def test_ends_that_are_not_joined_are_remarked_on():
    solid = SOLID.copy()
    solid[6] = True
    assert "not joined to most of the maze" in read(saved(painted(solid=solid))).remarks[0]


def test_a_jpeg_may_lack_its_end_marker():
    assert read(FILES["ten times, as JPEG"][:-2]).maze == MAZE
