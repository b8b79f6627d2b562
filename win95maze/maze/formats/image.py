"""Images: a pixel a block, or evenly enlarged, and dark is wall."""

import io
import warnings

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray
from PIL import Image, ImageOps, PngImagePlugin, UnidentifiedImageError

from win95maze.base.errors import BadInputError
from win95maze.maze.blocks import Mask, cells_in, from_blocks, solid_blocks
from win95maze.maze.formats import ends
from win95maze.maze.formats.ends import MARKED, Clue, choose_ends, gaps, note_of, noted_ends
from win95maze.maze.formats.enlarged import block_borders, block_means
from win95maze.maze.formats.found import Found, check_size
from win95maze.maze.grid import MAX_SIDE, Cell

Lightness = NDArray[np.float32]

_KINDS = ("PNG", "GIF", "BMP", "JPEG", "TIFF", "WEBP", "PPM")
_NOTE_KEY = "Maze {}x{}"
"""A PNG text field. The size in its name retires it when the image is cropped or enlarged."""
_PALETTE = (0, 0, 0, 255, 255, 255, 255, 170, 60)  # Wall, path, and a route that is still light.


def read(data: bytes) -> Found:
    image = _decode(data)
    note = image.info.get(_NOTE_KEY.format(*image.size))
    light, green, red = _separate(image)
    remarks: tuple[str, ...] = ()
    if note is None and (borders := block_borders(light)):
        light = block_means(light, borders)
        green, red = (block_means(paint, borders) > 0.3 for paint in (green, red))
        height, width = light.shape
        remarks = (f"read {image.width}x{image.height} pixels as {width}x{height} blocks",)
    if ((light > 0.375) & (light < 0.625)).mean() > 0.15:
        raise BadInputError(
            "the image has too many half-tones to tell walls from paths; make it black and white"
        )
    solid = light < 0.5
    if solid.all():
        raise BadInputError("the image is dark all over; draw the paths in a light colour")

    maze = from_blocks(solid)
    start, goals = noted_ends([str(note)], maze)
    for x, y in (*start.cells, *goals.cells):
        if solid[y, x]:
            raise BadInputError(f"its note puts an end in the wall at ({x}, {y}); clear that pixel")
    # More of a colour than one block is a route or a decoration.
    dots = [cells_in(mask) if np.count_nonzero(mask) == 1 else [] for mask in (green, red)]
    top = Clue([(x, 0) for x in gaps(solid[0])], "the opening in the top row")
    bottom = Clue([(x, len(solid) - 1) for x in gaps(solid[-1])], "the opening in the bottom row")
    border = ends.block_openings(solid)
    sides = replace(border, cells=[cell for cell in border.cells if cell not in bottom.cells])
    found = choose_ends(
        maze,
        "image",
        [start, Clue(dots[0] if all(dots) else [], MARKED), top, sides],
        [goals, Clue(dots[1] if all(dots) else [], MARKED), bottom, border],
    )
    return replace(found, remarks=remarks)


def _decode(data: bytes) -> Image.Image:
    try:
        with warnings.catch_warnings(action="ignore"):  # Ours is the lower limit on size.
            image = Image.open(io.BytesIO(data), formats=_KINDS)
            check_size(*image.size, unit="pixels")
            upright = ImageOps.exif_transpose(image)
            if upright.mode.startswith(("I", "F")):
                return upright
            return upright.convert("RGBA")
    except BadInputError:
        raise
    except Image.DecompressionBombError:
        raise BadInputError(
            f"the image is far over the limit of {MAX_SIDE} pixels a side; use a smaller maze"
        ) from None
    except UnidentifiedImageError:
        raise BadInputError("it is not a whole image of a kind we read; save it as PNG") from None
    except Exception as error:  # Pillow's decoders raise a dozen kinds at damaged data.
        raise BadInputError(f"the image is damaged ({error}); save it again") from None


def _separate(image: Image.Image) -> tuple[Lightness, Mask, Mask]:
    """How light each pixel is, and which are green paint and red paint."""
    if image.mode != "RGBA":
        light = np.nan_to_num(np.asarray(image, np.float32), posinf=0, neginf=0)
        return _stretched(light), np.zeros(light.shape, bool), np.zeros(light.shape, bool)
    paper = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image)
    red, green, blue = (np.asarray(band) for band in paper.split()[:3])
    light = np.asarray(paper.convert("L"), np.float32)
    if light.min() == 255 and np.ptp(np.asarray(image.getchannel("A"))):
        raise BadInputError("the image is white and transparent; make its walls dark")

    # A route or a marker painted on a black and white maze is path, however dark its colour.
    brightest = np.maximum(np.maximum(red, green), blue)
    paint = (brightest >= 120) & (np.minimum(np.minimum(red, green), blue) < brightest // 2)
    black, white = ~paint & (light < 64), ~paint & (light > 192)
    if np.count_nonzero(black) > np.count_nonzero(paint) and white.any():
        light[paint] = light.max()
    else:
        paint[:] = False
    half = brightest // 2
    paint &= blue < half
    return _stretched(light), paint & (red < half), paint & (green < half)


def _stretched(light: Lightness) -> Lightness:
    """The lightness rescaled: 0 at the image's darkest and 1 at its lightest."""
    least, most = light.min() / 2, light.max() / 2  # Halved, so that no difference overflows.
    if least == most:
        return np.full_like(light, light.max() >= 128)
    stretched: Lightness = (light / 2 - least) / (most - least)
    return stretched


def write(found: Found, route: list[Cell]) -> bytes:
    """The maze as a PNG. Its pixels stay plain for others, so the ends go in a text field."""
    maze = found.maze
    colours = (~solid_blocks(maze)).astype(np.uint8)
    for x, y in route:
        colours[y, x] = 2
    image = Image.fromarray(colours)
    image.putpalette(_PALETTE if route else _PALETTE[:6])
    fields = PngImagePlugin.PngInfo()
    fields.add_text(_NOTE_KEY.format(*image.size), note_of(maze))
    file = io.BytesIO()
    image.save(file, "PNG", pnginfo=fields)
    return file.getvalue()
