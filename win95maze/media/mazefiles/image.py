"""Images: a pixel a block, or enlarged. A reading is checked before it is trusted."""

import io
import warnings

import numpy as np
from msgspec.structs import replace
from PIL import Image, ImageOps, PngImagePlugin, UnidentifiedImageError

from win95maze.base.errors import BadInputError, check_memory
from win95maze.base.jpeg import allow_missing_end
from win95maze.engine.maze.blocks import Mask, bounds, from_blocks, solid_blocks
from win95maze.engine.maze.grid import Cell
from win95maze.engine.maze.solve import route_of
from win95maze.media.mazefiles.ends import (
    MARKED,
    Clue,
    choose_ends,
    note_of,
    noted_ends,
    top_to_bottom,
)
from win95maze.media.mazefiles.found import Found, check_size
from win95maze.media.mazefiles.likeness import joined_share
from win95maze.media.mazefiles.picture.colours import Picture
from win95maze.media.mazefiles.picture.readings import Reading, best_reading, pixel_by_pixel
from win95maze.settings.schema import MAX_SIDE

_KINDS = ("PNG", "GIF", "BMP", "JPEG", "TIFF", "WEBP", "PPM")
_NOTE_KEY = "Maze {}x{}"
"""A PNG text field. The size in its name retires it when the image is cropped or enlarged."""
_PALETTE = (0, 0, 0, 255, 255, 255, 255, 170, 60)  # Wall, path, and a route that is still light.
_SMALL = 64
"""A picture of fewer pixels a side is likelier a map of wide rooms than an enlarged maze."""


def read(data: bytes, as_pixels: bool = False) -> Found:
    image = _decode(data)
    picture, note = Picture(image), image.info.get(_NOTE_KEY.format(*image.size))
    if note:  # We wrote it, a pixel a block.
        return _found(picture.light < 0.5, [], str(note))
    if as_pixels:
        reading = pixel_by_pixel(picture, picture.light, np.s_[:, :])
    else:
        reading = best_reading(picture)
    if reading.has_half_tones:
        raise BadInputError(
            "the image has too many half-tones to tell walls from paths; make it black and white"
        )
    found = _found(reading.solid, reading.marks)
    height, width = reading.solid.shape
    resized = f"read {image.width}x{image.height} pixels as {width}x{height} blocks"
    remarks: tuple[str, ...] = (resized,) if (width, height) != image.size else ()
    if not as_pixels and (doubt := _doubt(picture, reading, found)):
        if not _is_merely_odd(picture, reading):
            raise BadInputError(
                f"{doubt}; give a plain picture of a square maze, or add --format pixels to read "
                "each dark pixel as a block"
            )
        remarks += (doubt,)
    return replace(found, remarks=remarks)


def _is_merely_odd(picture: Picture, reading: Reading) -> bool:
    """Whether there is no other way to see the picture."""
    if reading.is_unexplained and not picture.is_crisp:
        return reading.is_plain and max(picture.light.shape) < _SMALL
    return reading.is_plain


def _found(solid: Mask, marks: list[Cell], note: str = "") -> Found:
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


def _doubt(picture: Picture, reading: Reading, found: Found) -> str | None:
    """Why this may not be the maze that the picture shows."""
    maze, solid = found.maze, reading.solid
    if reading.is_unexplained:
        return "its corridors are wide, but no even lattice of blocks explains the picture"
    if reading.is_smudged:
        return "its walls are so thin and blurred that its other colours run into them"
    is_exact = reading.is_plain or (picture.is_crisp and reading.has_one_wall_colour)
    if reading.has_wall_for_margin and not (is_exact or picture.is_crisp):
        return "it is blurred, and its margin has the colour of what seem to be its walls"
    least = 0.5 if is_exact else 0.95
    if joined_share(solid, [maze.start, *maze.goals]) < least:
        return "its ends are not joined to most of the maze, so a path may have been taken for wall"
    if not reading.has_border:
        if not (is_exact or (reading.marks and reading.has_one_wall_colour)):
            return "it has no border, and several colours that may be its walls"
        inside = np.zeros_like(solid)
        inside[bounds(solid)] = True
        if not reading.marks and not any(inside[y, x] for x, y in route_of(maze)):
            return "the route runs round the outside of the walls"
    return None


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
