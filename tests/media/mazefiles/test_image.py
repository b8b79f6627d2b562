import io
import math
import struct
import zlib
from itertools import pairwise, product
from random import Random

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageOps

from tests.media.mazefiles.pictures import outcome
from tests.media.mazefiles.samples import SAMPLES, ends, perfect, read, written
from win95maze.base.errors import BadInputError
from win95maze.engine.maze.blocks import cells_in, from_blocks, solid_blocks, to_blocks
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


def stroked(pitch=20, width=2, outer=None, zoom=1, ink="black", paper="white", margin=50):
    """The maze as a program draws it, a line a wall. A `zoom` over 1 smooths the lines."""
    size = [round(zoom * (pitch * cells + 2 * margin)) for cells in (8, 6)]
    image = Image.new("RGBA", size, paper)
    for x, y in cells_in(SOLID):
        if (x + y) % 2:
            is_outer = x in (0, 16) or y in (0, 12)
            ends = (x - x % 2, y - y % 2, x + x % 2, y + y % 2)
            line = [zoom * (margin + pitch * end / 2) for end in ends]
            ImageDraw.Draw(image).line(line, ink, zoom * (outer if outer and is_outer else width))
    return image.reduce(zoom)


def centre(x, y):
    """Where `stroked` puts a block."""
    return 50 + 10 * x, 50 + 10 * y


def drawn_on(*strokes):
    """`stroked`, with each (method of ImageDraw, its arguments) drawn on it."""
    image = stroked()
    for method, *arguments in strokes:
        getattr(ImageDraw.Draw(image), method)(*arguments)
    return saved(image)


def in_uneven_greys():
    greys = np.where(SOLID, np.random.default_rng(0).integers(110, 200, SOLID.shape), 255)
    return Image.fromarray(greys.astype(np.uint8))


ROUTE = [centre(*cell) for cell in route_of(MAZE)]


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
    "thick walls": saved(with_thin_walls(9, 3)),
    "half as large again": saved(enlarged((25, 19))),
    "oblong blocks": saved(enlarged((170, 260))),
    "uneven greys": saved(in_uneven_greys()),
    "uneven greys, enlarged": saved(in_uneven_greys().resize((85, 65), Image.Resampling.NEAREST)),
    "white on black": saved(ImageOps.invert(enlarged((68, 52)))),
    "strokes": saved(stroked()),
    "thinner outer walls": saved(stroked(width=4, outer=1)),
    "thicker outer walls": saved(stroked(width=1, outer=7)),
    "outer walls cut by the edge": saved(stroked(width=3, margin=0).crop((0, 0, 160, 120))),
    "uneven rounding": saved(stroked(pitch=11.4, width=1)),
    "smoothed hairlines": saved(stroked(pitch=12.3, width=1, zoom=4)),
    "white lines on black": saved(stroked(ink="white", paper="black")),
    "black lines on nothing": saved(stroked(paper=(0, 0, 0, 0), zoom=2)),
    "white lines on nothing": saved(stroked(ink="white", paper=(0, 0, 0, 0), zoom=2)),
    "a title": drawn_on(("text", (50, 20), "A maze for a rainy afternoon", "black")),
    "a route as a line": drawn_on(("line", [(80, 35), *ROUTE, (160, 185)], "red", 3)),
    "a route as dots": drawn_on(*(("circle", place, 3, "blue") for place in ROUTE[1::2])),
}


@pytest.mark.parametrize("name", FILES)
def test_images_as_people_have_them(name):
    found = read(FILES[name])
    assert (found.maze, found.format) == (MAZE, "image")


def test_enlargement_is_reported():
    assert read(FILES["twice the size"]).remarks == ("read 34x26 pixels as 17x13 blocks",)
    assert read(FILES["RGB"]).remarks == ()


@pytest.mark.parametrize("thickness", [1, 2])
@pytest.mark.parametrize("pillar", [False, True])
def test_a_hall_is_not_taken_for_an_enlargement(thickness, pillar):
    solid = np.pad(np.zeros((40 - 2 * thickness,) * 2, bool), thickness, constant_values=True)
    solid[18:22, 18:22] = pillar
    assert read(saved(painted(solid=solid))).maze.cells == from_blocks(solid).cells


def test_wide_rooms_are_read_a_pixel_a_block_only_on_request():
    solid = np.zeros((101, 121), bool)
    solid[::20] = solid[:, ::20] = True
    solid[20:100:20, 10::20] = solid[10::20, 20:120:20] = False
    with pytest.raises(BadInputError, match="add --format pixels"):
        read(saved(painted(solid=solid)))
    assert read(saved(painted(solid=solid)), "pixels").maze.cells == from_blocks(solid).cells


def test_rooms_joined_by_narrow_passages_are_read_a_pixel_a_block():
    solid, random = np.ones((70, 90), bool), np.random.default_rng(0)
    rooms = random.integers(2, [58, 78, 11, 11], (20, 4))
    for (y, x, height, width), (next_y, next_x, _, _) in pairwise(rooms):
        solid[y : y + height, x : x + width] = False
        solid[y, min(x, next_x) : max(x, next_x) + 1] = False
        solid[min(y, next_y) : max(y, next_y) + 1, next_x] = False
    assert read(saved(painted(solid=solid))).maze.cells == from_blocks(solid).cells


def test_dungeons_are_not_taken_for_enlargements():
    random = np.random.default_rng(0)
    for _ in range(150):
        solid = np.ones(random.integers(14, 60, 2), bool)
        for y, x, height, width in random.integers(1, [*solid.shape, 12, 12], (6, 4)):
            solid[y : y + height, x : x + width] = False
        solid[[0, -1]] = solid[:, [0, -1]] = True
        assert read(saved(painted(solid=solid))).maze.cells == from_blocks(solid).cells


def test_a_painted_route_is_path():
    image = painted()
    route = route_of(MAZE)
    for step, cell in enumerate(route):
        image.putpixel(cell, (255 * step // len(route), 0, 255 - 255 * step // len(route)))
    assert read(saved(image)).maze == MAZE


def test_a_green_and_a_red_block_are_the_ends():
    image = painted()
    image.putpixel((5, 5), (0, 160, 0))
    image.putpixel((9, 7), (255, 0, 0))
    assert ends(read(saved(image.resize((51, 39), Image.Resampling.NEAREST)))) == ((5, 5), (9, 7))


@pytest.mark.parametrize(
    ("green", "red", "expected"),
    [
        (("circle", centre(5, 5), 6), ("circle", centre(9, 7), 6), ((5, 5), (9, 7))),
        (("text", (97, 94), "S"), ("text", (137, 114), "E"), ((5, 5), (9, 7))),
        (("circle", (160, 183), 6), ("circle", (80, 37), 6), ((11, 12), (3, 0))),
    ],
    ids=["dots", "letters", "outside the openings"],
)
def test_green_and_red_marks_are_the_ends(green, red, expected):
    assert ends(read(drawn_on((*green, "green"), (*red, "red")))) == expected


MARKS = {
    r"blue at pixel \(101, 101\), orange at pixel \(141, 121\)": [
        ("circle", centre(5, 5), 6, "blue"),
        ("circle", centre(9, 7), 7, "orange"),
    ],
    r"red at pixel \(101, 101\);": [("rectangle", (92, 92, 108, 108), "red")],
    r"grey at pixel \(101, 101\);": [("rectangle", (92, 92, 108, 108), "silver")],
    "green at .* red at .* green at": [
        ("circle", centre(5, 5), 5, "green"),
        ("circle", centre(13, 1), 5, "green"),
        ("circle", centre(9, 7), 6, "red"),
    ],
    r"purple at pixel \(101, 101\)": [("circle", centre(5, 5), 8, None, "purple")],
    r"black marks.* at pixel \(101, 101\)": [("text", (97, 94), "S", "black")],
    r"black marks.* at pixel \(141, 121\)": [("circle", centre(9, 7), 7, "black")],
    r"black at pixel \(81, 51\)": [("polygon", [(74, 30), (86, 30), (80, 44)], "black")],
}


@pytest.mark.parametrize("message", MARKS)
def test_other_marks_are_refused_by_colour_and_place(message):
    with pytest.raises(BadInputError, match=message):
        read(drawn_on(*MARKS[message]))


def test_ends_are_not_invented_for_a_route_in_a_sealed_maze():
    walls = [
        ("line", [(70, 50), (90, 50)], "black", 2),
        ("line", [(150, 170), (170, 170)], "black", 2),
    ]
    assert read(drawn_on(*walls)).start_from == "not marked: chosen far apart"
    with pytest.raises(BadInputError, match="marks that may be its ends: blue at"):
        read(drawn_on(*walls, ("line", ROUTE[1:-1], "blue", 3)))


@pytest.mark.parametrize(
    "flaw",
    [[(0, -10), (0, 0), "black"], [(4, -10), (4, 10), "grey"], [(-8, -8), (8, 8), "black"]],
    ids=["half a wall", "a grey wall out of line", "a slanting wall"],
)
def test_one_flaw_fails_the_whole_picture(flaw):
    x, y = centre(*next((x, y) for x, y in cells_in(~SOLID) if y == 5 and x % 2 == 0))
    line = [(x + dx, y + dy) for dx, dy in flaw[:2]]
    with pytest.raises(BadInputError, match="nearly a maze of 17x13 blocks"):
        read(drawn_on(("line", line, flaw[2], 2)))


@pytest.mark.parametrize("name", ["thin-sides.png", "grey-walls.png"])
def test_clean_samples(name):
    maze = read((SAMPLES / name).read_bytes()).maze
    assert (maze.width, maze.height, len(route_of(maze)) - 1) == (21, 21, 102)


@pytest.mark.parametrize("name", ["red-and-blue.png", "painted.jpg", "round.png"])
def test_samples_that_are_refused(name):
    with pytest.raises(BadInputError) as refusal:
        read((SAMPLES / name).read_bytes())
    assert "--format pixels" not in str(refusal.value)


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
        (saved(Image.new("L", (9, 9))), "no maze"),
        (saved(Image.linear_gradient("L")), "no maze"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(data, message):
    with pytest.raises(BadInputError, match=message):
        read(data)


def test_a_picture_in_any_style_is_read_rightly_or_refused():
    once_wrong = [1000011, 1000312, 1000394, 1000561, 2001991, 2002018, 2003801, 4000714, 4004111]
    once_wrong += [5000936, 5001018, 5001474, 5002742]
    outcomes = [outcome(seed) for seed in [*range(40), *once_wrong]]
    assert not any(result == "misread" for result, _ in outcomes)
    assert all(result == "right" for result, is_clean in outcomes if is_clean)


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


def rings(pen, random, width):
    for gap in range(10, 90, 14):
        turn = random.randrange(360)
        pen.arc((gap, gap, 200 - gap, 200 - gap), turn, turn - 20, 0, width)


def hexagons(pen, random, width):
    for column, row in product(range(10), range(8)):
        x, y = 19 + 18 * column, 20 + 20.8 * (row + column % 2 / 2)
        corners = [
            (x + 12 * math.cos(n * math.pi / 3), y + 12 * math.sin(n * math.pi / 3))
            for n in range(7)
        ]
        for side in pairwise(corners):
            if column in (0, 9) or row in (0, 7) or random.random() < 0.35:
                pen.line(side, 0, width)


def triangles(pen, random, width):
    pen.rectangle((10, 10, 190, 190), None, 0, width)
    for x, y in product(range(10, 190, 20), repeat=2):
        sides = [(x, y, x + 20, y), (x, y + 20, x + 10, y), (x + 10, y, x + 20, y + 20)]
        for side in sides:
            if random.random() < 0.35:
                pen.line(side, 0, width)


def weave(pen, random, width):
    """Passages with an outline, which cross over and under each other."""
    pen.rectangle((10, 10, 190, 190), 0)
    for x, y in cells_in(~SOLID[:, :13]):
        pen.rectangle((9 + 14 * x, 9 + 14 * y, 22 + 14 * x, 22 + 14 * y), 255)
    x, y = random.choice([(x, y) for x, y in cells_in(~SOLID[1:12, 1:12]) if x % 2 > y % 2])
    pen.rectangle((23 + 14 * x, 9 + 14 * y, 36 + 14 * x, 50 + 14 * y), 255)
    for side in 23, 36:
        pen.line((side + 14 * x, 9 + 14 * y, side + 14 * x, 50 + 14 * y), 0, width)


def words(pen, random, width):
    pen.rectangle((0, 0, 199, 199), None, 0, width - 1)
    for y in range(5, 190, 12):
        pen.text((5, y), "".join(random.choices("HELLO maze FILE ", k=30)), 0)


def photo(pen, random, width):
    for _ in range(40):
        pen.circle(
            (random.randrange(200), random.randrange(200)), 10 * width, random.randrange(256)
        )


@pytest.mark.parametrize("draw", [rings, hexagons, triangles, weave, words, photo])
def test_what_is_no_square_maze_is_refused(draw):
    for width in 1, 3:
        image = Image.new("L", (200, 200), 255)
        draw(ImageDraw.Draw(image), Random(width), width)
        for variant in image, image.convert("1"), image.filter(ImageFilter.SMOOTH):
            with pytest.raises(BadInputError):
                read(saved(variant))


def test_a_maze_with_a_margin_and_no_border_is_refused():
    with pytest.raises(BadInputError, match="with a border"):
        read(saved(painted(solid=np.pad(SOLID[1:-1, 1:-1], 2))))


def test_a_maze_with_no_way_through_is_read_as_it_is():
    solid = SOLID.copy()
    solid[6] = True
    found = read(saved(painted(solid=solid)))
    assert (found.maze, found.remarks) == (from_blocks(solid, (3, 0), [(11, 12)]), ())


def test_a_jpeg_may_lack_its_end_marker():
    assert read(FILES["ten times, as JPEG"][:-2]).maze == MAZE


def test_a_small_enlarged_maze_is_read_by_its_blocks():
    rows = "1111111", "1000001", "1011101", "1000101", "1111111"
    image = Image.fromarray(np.array([[digit == "0" for digit in row] for row in rows]))
    image.resize((21, 15)).save(file := io.BytesIO(), "PNG")
    maze = read(file.getvalue()).maze
    assert (maze.width, maze.height) == (7, 5)
