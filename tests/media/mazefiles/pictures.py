"""Mazes drawn at random in the many styles that programs and people draw them."""

import io
from random import Random

import numpy as np
from PIL import Image, ImageDraw

from tests.media.mazefiles.samples import perfect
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


def a_maze(random):
    """Its solid blocks, with a way in at the top and out at the bottom, and the maze itself."""
    width, height = random.randint(3, 14), random.randint(3, 14)
    solid = solid_blocks(to_blocks(perfect(width, height, random.random())))
    for _ in range(random.choice([0, 0, width])):  # Loops.
        solid[2 * random.randrange(height) + 1, 2 * random.randrange(1, width)] = False
    start, goal = (
        (2 * random.randrange(width) + 1, 0),
        (2 * random.randrange(width) + 1, 2 * height),
    )
    solid[start[::-1]] = solid[goal[::-1]] = False
    return solid, from_blocks(solid, start, [goal])


def drawn(seed):
    """A picture's file, the maze in it, and the choices that made it."""
    random = Random(seed)
    solid, maze = a_maze(random)
    wall, path, route, explored = random.choice(PALETTES)
    style = {
        "kind": random.choice(["pixels", "blocks", "tiles", "tiles", "thin", "thin"]),
        "size": random.choice([6, 7, 8, 10, 13, 16, 20, 30]),
        "line": random.choice([1, 1, 2, 3]),
        "line colour": random.choice([BLACK, WHITE, (128, 128, 128), (200, 200, 200)]),
        "paint": random.choice(["none", "none", "route", "explored"]),
        "marks": random.random() < 0.4,
        "margin": random.choice([0, 0, 1, 3, 17, 40]),
        "margin colour": random.choice([WHITE, path, path, (230, 230, 240)]),
        "title": random.random() < 0.2,
        "scale": random.choice([1, 1, 1, 1, 0.83, 1.37]),
        "quality": random.choice([None, None, 60, 75, 90]),
        "wall": wall,
    }
    if style["kind"] == "pixels":
        style |= {"size": 1, "scale": 1, "quality": None}
    if np.abs(np.subtract(style["margin colour"], wall)).max() < 40:
        style["margin"] = 0

    colours = np.where(solid[..., None], wall, path).astype(np.uint8)
    seen = [maze.cell_at(index) for index in reachable(maze, maze.start)]
    for x, y in seen[: len(seen) * 2 // 3] if style["paint"] == "explored" else ():
        colours[y, x] = explored
    for x, y in route_of(maze) if style["paint"] != "none" else ():
        colours[y, x] = route
    if style["marks"]:
        start, goal = random.sample([c for c in cells_in(~solid) if c[0] % 2 and c[1] % 2], 2)
        colours[start[::-1]], colours[goal[::-1]] = (0, 171, 28), (255, 0, 0)
        maze = from_blocks(solid, start, [goal])

    image = _framed(_enlarged(colours, style), style)
    if style["scale"] != 1:
        size = [round(side * style["scale"]) for side in image.size]
        image = image.resize(size, Image.Resampling.BILINEAR)
    file = io.BytesIO()
    image.save(file, "JPEG" if style["quality"] else "PNG", quality=style["quality"])
    return file.getvalue(), maze, style


def _enlarged(colours, style):
    size, line = style["size"], min(style["line"], style["size"] // 4)
    steps = [line, size] if style["kind"] == "thin" else [size]
    for axis in 0, 1:
        colours = colours.repeat(np.resize(steps, colours.shape[axis]), axis=axis)
    if style["kind"] == "tiles":
        colours = np.pad(colours, ((0, line), (0, line), (0, 0)))
        for offset in range(line):
            colours[offset::size] = colours[:, offset::size] = style["line colour"]
    return Image.fromarray(colours)


def _framed(image, style):
    margin, above = style["margin"], 24 * (style["title"] and style["margin"] > 3)
    size = image.width + 2 * margin, image.height + 2 * margin + above
    page = Image.new("RGB", size, style["margin colour"])
    page.paste(image, (margin, margin + above))
    if above and style["kind"] != "pixels":
        ImageDraw.Draw(page).text((margin, 8), "My maze", style["wall"])
    return page
