"""The `image` format: decoding a picture of a maze, choosing its ends, and writing a PNG."""

import io
import warnings
from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace
from PIL import Image, ImageOps, PngImagePlugin, UnidentifiedImageError

from win95maze.base.errors import BadInputError, check_memory
from win95maze.base.jpeg import allow_missing_end
from win95maze.engine.maze.blocks import Mask, from_blocks, solid_blocks
from win95maze.engine.maze.grid import Cell
from win95maze.media.mazefiles.ends import (
    FAR_APART,
    MARKED,
    Clue,
    choose_ends,
    note_of,
    noted_ends,
    top_to_bottom,
)
from win95maze.media.mazefiles.found import Found, check_size
from win95maze.media.mazefiles.picture.colours import ALIKE, Picture
from win95maze.media.mazefiles.picture.marks import marked_ends
from win95maze.media.mazefiles.picture.readings import best_reading, check_marks, dark_pixels
from win95maze.settings.schema import MAX_SIDE

_KINDS = ("PNG", "GIF", "BMP", "JPEG", "TIFF", "WEBP", "PPM")
_LOSSY = b"\xff\xd8", b"RIFF"  # How JPEG and WebP begin.
_NOTE_KEY = "Maze {}x{}"
"""The PNG text field for the ends. It names the size, so a cropped or enlarged copy ignores it."""
_PALETTE = (0, 0, 0, 255, 255, 255, 255, 170, 60)  # Wall, path, and a route that is still light.


def read(data: bytes, as_pixels: bool = False) -> Found:
    """The maze in an image. `as_pixels` takes each dark pixel for a block, with no check."""
    image = _decode(data)
    colours = _in_rgb(image)
    if note := image.info.get(_NOTE_KEY.format(*image.size)):  # We wrote it, a pixel a block.
        return _with_ends(np.max([*map(np.asarray, colours.split())], axis=0) < 128, note=str(note))
    picture = Picture(colours, is_lossy=data.startswith(_LOSSY))
    reading = dark_pixels(picture) if as_pixels else best_reading(picture)
    marks = marked_ends(reading.paints)
    found = _with_ends(reading.solid, marks)
    if not (marks or as_pixels):
        ends = [found.maze.start, *found.maze.goals]
        check_marks(reading, openings=[] if found.goals_from == FAR_APART else ends)
    height, width = reading.solid.shape
    if (width, height) == image.size:
        return found
    remark = f"read {image.width}x{image.height} pixels as {width}x{height} blocks"
    return replace(found, remarks=(remark,))


def _with_ends(solid: Mask, marks: Sequence[Cell] = (), note: str = "") -> Found:
    """The maze, with its ends from the note, the green and the red mark, or the openings."""
    if solid.all():
        raise BadInputError("the image is dark all over; draw the paths in a light colour")
    maze = from_blocks(solid)
    start, goals = noted_ends([note], maze)
    for x, y in (*start.cells, *goals.cells):
        if solid[y, x]:
            raise BadInputError(f"its note puts an end in the wall at ({x}, {y}); clear that pixel")
    entrances, exits = top_to_bottom(solid)
    green, red = Clue(marks[:1], MARKED), Clue(marks[1:], MARKED)
    return choose_ends(maze, "image", [start, green, *entrances], [goals, red, *exits])


def _in_rgb(image: Image.Image) -> Image.Image:
    """The image on white, or on black if it is drawn in white. Greys get their full contrast."""
    if image.mode != "RGBA":
        values = np.nan_to_num(np.asarray(image, np.float64), posinf=0, neginf=0)
        scaled = np.interp(values, [values.min(), values.max()], [0, 255])
        return Image.fromarray(scaled.astype(np.uint8)).convert("RGB")
    alpha = image.getchannel("A")
    is_white = not any(image.convert("L").histogram(alpha)[: 256 - ALIKE])
    paper = Image.new("RGB", image.size, "black" if is_white else "white")
    paper.paste(image, mask=alpha)
    red, green, blue = paper.split()
    return ImageOps.autocontrast(paper) if red == green == blue else paper


def _decode(data: bytes) -> Image.Image:
    try:
        with warnings.catch_warnings(action="ignore"):  # Ours is the lower limit on size.
            image = Image.open(io.BytesIO(data), formats=_KINDS)
            allow_missing_end(image)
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
        check_memory(error, "read it")
        raise BadInputError(f"the image is damaged ({error}); save it again") from None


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
