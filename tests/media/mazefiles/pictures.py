"""Mazes drawn at random in the many styles that programs and people draw them.

`python -m tests.media.mazefiles.pictures FIRST COUNT` reads that many, and counts the outcomes.
"""

import io
import sys
from collections import Counter
from random import Random

import numpy as np
from PIL import Image, ImageDraw

from tests.media.mazefiles.samples import perfect, read
from win95maze.base.errors import BadInputError
from win95maze.engine.maze.blocks import cells_in, from_blocks, solid_blocks, to_blocks
from win95maze.engine.maze.solve import reachable, route_of

BLACK, WHITE = (0, 0, 0), (255, 255, 255)
PALETTES = [  # Wall, path, route, explored.
    (BLACK, WHITE, (255, 160, 0), (170, 200, 255)),
    (BLACK, WHITE, (0, 0, 255), (200, 200, 200)),
    ((40, 40, 40), (237, 240, 252), (220, 235, 113), (212, 97, 85)),
    ((20, 40, 120), (255, 250, 220), (255, 200, 0), (190, 160, 220)),
    ((120, 70, 30), (230, 220, 190), (70, 130, 230), (255, 255, 255)),
    ((68, 1, 84), (253, 231, 37), (33, 145, 140), (130, 210, 200)),
    (WHITE, BLACK, (255, 200, 0), (60, 60, 160)),
    ((90, 90, 90), WHITE, (0, 0, 110), (160, 230, 230)),
]
GREEN_AND_RED = (0, 171, 28), (255, 0, 0)
OTHER_MARKS = [((0, 90, 255), (255, 0, 0)), ((255, 0, 255), (0, 200, 200)), ((130, 130, 130),) * 2]


def a_maze(random, is_sealed):
    """Its solid blocks, with a way in at the top and out at the bottom, and the maze itself."""
    width, height = random.randint(3, 14), random.randint(3, 14)
    solid = solid_blocks(to_blocks(perfect(width, height, random.random())))
    for _ in range(random.choice([0, 0, width])):  # Loops.
        solid[2 * random.randrange(height) + 1, 2 * random.randrange(1, width)] = False
    start = 2 * random.randrange(width) + 1, is_sealed
    goal = 2 * random.randrange(width) + 1, 2 * height - is_sealed
    solid[start[::-1]] = solid[goal[::-1]] = False
    return solid, from_blocks(solid, start, [goal])


def a_style(random):
    wall, path, route, explored = random.choice(PALETTES)
    greys = random.choice(["no"] * 6 + ["even", "uneven"])
    if greys != "no":
        wall, path = (random.randint(0, 150),) * 3, (random.randint(235, 255),) * 3
        route, explored = PALETTES[0][2:]
    style = {
        "kind": random.choice(["pixels", "blocks", "tiles", "thin", "thin", "strokes", "strokes"]),
        "size": random.choice([6, 7, 8, 10, 13, 16, 20, 30]),
        "aspect": random.choice([1, 1, 1, 1, 0.8, 1.5]),
        "line": random.choice([1, 1, 2, 3, 5]),
        "outer line": random.choice([0, 0, 0, -1, 1, 2]),
        "line colour": random.choice([BLACK, WHITE, (128, 128, 128), (200, 200, 200)]),
        "paint": random.choice(["none", "none", "none", "route", "explored", "line"]),
        "marks": random.choice([None] * 6 + [GREEN_AND_RED] * 3 + [random.choice(OTHER_MARKS)]),
        "mark shape": random.choice(["cell", "dot", "letter"]),
        "margin": random.choice([0, 0, 1, 3, 17, 40]),
        "margin colour": random.choice([WHITE, path, path, (230, 230, 240)]),
        "title": random.random() < 0.2,
        "scale": random.choice([1, 1, 1, 1, random.uniform(0.8, 1), random.uniform(1, 2)]),
        "filter": random.choice(["BILINEAR", "BICUBIC", "LANCZOS"]),
        "quality": random.choice([None, None, None, None, 60, 75, 90]),
        "transparent": random.random() < 0.1,
        "greys": greys,
        "colours": (wall, path, route, explored),
    }
    if style["kind"] == "pixels":
        style |= {"size": 1, "aspect": 1, "scale": 1, "quality": None}
    if style["size"] < 13:
        style["mark shape"] = "cell"
    if style["size"] < 8 and style["paint"] == "line":
        style["paint"] = "route"
    if np.abs(np.subtract(style["margin colour"], wall)).max() < 40:
        style["margin"] = 0
    if style["marks"] and np.abs(np.subtract(style["marks"][0], wall)).max() < 64 + 40 * (
        greys == "uneven"
    ):
        style["marks"] = OTHER_MARKS[0]  # A block of the walls' own grey is a wall.
    style["line"] = max(1, min(style["line"], style["size"] // 4))
    style["sealed"] = bool(style["marks"]) and random.random() < 0.5
    return style


def is_clean(style):
    """Whether a picture is neither a JPEG, nor painted and then smoothed, nor oddly marked."""
    is_smoothed = style["scale"] != 1 or style["kind"] == "strokes"
    is_painted = style["paint"] != "none" or style["marks"]
    is_understood = style["marks"] in (None, GREEN_AND_RED)
    return is_understood and not style["quality"] and not (is_smoothed and is_painted)


def drawn(seed):
    """A picture's file, the maze in it, and the choices that made it."""
    random = Random(seed)
    style = a_style(random)
    solid, maze = a_maze(random, int(style["sealed"]))
    if style["marks"]:
        start, goal = random.sample([c for c in cells_in(~solid) if c[0] % 2 and c[1] % 2], 2)
        maze = from_blocks(solid, start, [goal])

    # Strokes are drawn three times too large, so that their edges fall between pixels.
    zoom = 3 if style["kind"] == "strokes" else 1
    ys, xs = (_borders(solid.shape[axis], style, axis, zoom, random) for axis in (0, 1))
    pixels = _blocks(solid, maze, style, random).repeat(np.diff(ys), 0).repeat(np.diff(xs), 1)
    if style["kind"] == "tiles":
        pixels = np.pad(pixels, ((0, style["line"]), (0, style["line"]), (0, 0)))
        for offset in range(style["line"]):
            pixels[ys + offset] = pixels[:, xs + offset] = style["line colour"]
    image = Image.fromarray(pixels)
    _draw_on(image, maze, style, ys, xs, zoom)
    image = _framed(image.reduce(zoom), style)
    size = [round(side * style["scale"]) for side in image.size]
    return _saved(image.resize(size, Image.Resampling[style["filter"]]), style), maze, style


def _borders(count, style, axis, zoom, random):
    size = round(zoom * style["size"] * (style["aspect"] if axis else 1))
    if style["kind"] not in ("thin", "strokes"):
        return size * np.arange(count + 1)
    widths = np.resize([zoom * style["line"], size + random.choice([0, 0, 0.4, 0.7])], count)
    widths[[0, -1]] = zoom * max(1, style["line"] + style["outer line"])
    return np.append(0, widths.cumsum()).round(3).astype(int)


def _blocks(solid, maze, style, random):
    wall, path, route, explored = style["colours"]
    colours = np.where(solid[..., None], wall, path).astype(np.uint8)
    for x, y in cells_in(solid) if style["greys"] == "uneven" else ():
        colours[y, x] = wall[0] + random.randint(0, 40)
    seen = [maze.cell_at(index) for index in reachable(maze, maze.start)]
    for x, y in seen[: len(seen) * 2 // 3] if style["paint"] == "explored" else ():
        colours[y, x] = explored
    for x, y in route_of(maze) if style["paint"] in ("route", "explored") else ():
        colours[y, x] = route
    if style["marks"] and style["mark shape"] == "cell":
        colours[maze.start[::-1]], colours[maze.goals[0][::-1]] = style["marks"]
    return colours


def _draw_on(image, maze, style, ys, xs, zoom):
    def centre(cell):
        return (xs[cell[0] : cell[0] + 2].mean(), ys[cell[1] : cell[1] + 2].mean())

    pen, size = ImageDraw.Draw(image), zoom * style["size"]
    if style["paint"] == "line":
        pen.line([centre(cell) for cell in route_of(maze)], style["colours"][2], size // 5)
    for cell, colour, letter in zip(
        (maze.start, *maze.goals), style["marks"] or (), "SE", strict=False
    ):
        if style["mark shape"] == "dot":
            pen.circle(centre(cell), size * 0.3, colour)
        elif style["mark shape"] == "letter":
            pen.text(centre(cell), letter, colour, anchor="mm", font_size=size * 0.8)


def _framed(image, style):
    margin, above = style["margin"], 24 * (style["title"] and style["margin"] > 3)
    size = image.width + 2 * margin, image.height + 2 * margin + above
    page = Image.new("RGB", size, style["margin colour"])
    page.paste(image, (margin, margin + above))
    if above and style["kind"] != "pixels":
        ImageDraw.Draw(page).text((margin, 8), "My first maze", style["colours"][0])
    return page


def _saved(image, style):
    file = io.BytesIO()
    if style["quality"]:
        image.save(file, "JPEG", quality=style["quality"])
    elif style["transparent"] and style["colours"][1] == WHITE:
        image.save(file, "PNG", transparency=WHITE, compress_level=1)
    else:
        image.save(file, "PNG", compress_level=1)
    return file.getvalue()


def outcome(seed):
    """Whether this seed's picture is "right", "refused" or "misread", and whether it is clean."""
    data, maze, style = drawn(seed)
    try:
        return "right" if read(data).maze == maze else "misread", is_clean(style)
    except BadInputError:
        return "refused", is_clean(style)


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    tally = Counter()
    for seed in range(first, first + count):
        result, clean = outcome(seed)
        tally["clean" if clean else "other", result] += 1
        if result == "misread" or (clean and result == "refused"):
            print(f"seed {seed}: {result}", flush=True)
    for (kind, result), number in sorted(tally.items()):
        print(f"{kind} {result}: {number}")
    sys.exit(any(result == "misread" for _, result in tally))
