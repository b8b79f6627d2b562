"""The materials and textures that a model names. One that can't be read is just left out."""

import contextlib
import re
import tempfile
import unicodedata
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from win95maze.base.errors import BadInputError
from win95maze.media.images import open_image, read_image
from win95maze.media.models.paint import NO_TEXTURE, Floats

MOST_TEXTURES = 256
MOST_TEXTURE_BYTES = 64 * 2**20
MOST_PIXELS_IN_ALL = 512_000_000

_SIDE, _LATER_SIDE, _FIRST_TEXTURES = 1024, 256, 16
"""Textures are shrunk to `_SIDE`, and after the first few to less, which bounds their memory."""
_DEEPEST = 8

Wrap = Literal["repeat", "mirror", "clamp"]
"""How a texture goes on past its edge."""


class Texture(NamedTuple):
    pixels: NDArray[np.uint8]
    wraps: tuple[Wrap, Wrap]

    def at(self, uv: Floats) -> NDArray[np.uint8]:
        """The pixel at each place."""
        height, width, _ = self.pixels.shape
        across, down = self.wraps
        return self.pixels[_pixel(uv[..., 1], height, down), _pixel(uv[..., 0], width, across)]


class ModelFiles:
    """Finds files in a model's folder or below it, and keeps the textures that it has read."""

    def __init__(self, model: Path) -> None:
        self.textures: list[Texture] = []
        self._folder = model.resolve().parent
        self._listings: dict[Path, dict[str, Path]] = {}
        self._images: dict[Path | bytes, NDArray[np.uint8] | None] = {}
        self._numbers: dict[tuple[Path | bytes, tuple[Wrap, Wrap]], int] = {}
        self._pixels = 0

    def find(self, name: str, most_bytes: int = MOST_TEXTURE_BYTES) -> Path | None:
        """The ordinary file that a name means, whatever its letter case and its slashes.

        A path on the author's own disk is matched by as much of its end as is found here.
        """
        steps = [step for step in re.split(r"[/\\]", name.strip('"')) if step][-_DEEPEST:]
        for start in range(len(steps)):
            with contextlib.suppress(KeyError, OSError, RuntimeError):  # The last is a link's loop.
                path = self._folder
                for step in steps[start:]:
                    path = self._inside(path, step)
                if path.is_file() and path.stat().st_size <= most_bytes:
                    return path
        return None

    def texture(self, image: Path | bytes | None, wraps: tuple[Wrap, Wrap]) -> int:
        """Read an image from a file or its bytes. Return its place in `textures`, or NO_TEXTURE."""
        if image is None:
            return NO_TEXTURE
        if image not in self._images and len(self._images) < MOST_TEXTURES:
            self._images[image] = None
            with contextlib.suppress(BadInputError, OSError):
                self._images[image] = self._read(image)
        if (pixels := self._images.get(image)) is None:
            return NO_TEXTURE
        if (image, wraps) not in self._numbers:
            self._numbers[image, wraps] = len(self.textures)
            self.textures.append(Texture(pixels, wraps))
        return self._numbers[image, wraps]

    def _inside(self, folder: Path, name: str) -> Path:
        """A folder's entry. Only listed names are followed, so `..` and drives lead nowhere."""
        if folder not in self._listings:
            exact = {entry.name: entry for entry in sorted(folder.iterdir())}
            self._listings[folder] = {folded(name): exact[name] for name in exact} | exact
        listing = self._listings[folder]
        path = (listing.get(name) or listing[folded(name)]).resolve()
        if not path.is_relative_to(self._folder):
            raise KeyError(name)
        return path

    def _read(self, image: Path | bytes) -> NDArray[np.uint8] | None:
        if isinstance(image, bytes):
            with tempfile.TemporaryDirectory() as folder:  # The checked reader takes only files.
                Path(folder, "texture").write_bytes(image)
                return self._read(Path(folder, "texture"))
        with open_image(image) as file:
            pixels = self._pixels + file.width * file.height
        if pixels > MOST_PIXELS_IN_ALL or image.stat().st_size > MOST_TEXTURE_BYTES:
            return None
        self._pixels = pixels
        side = _SIDE if len(self._images) <= _FIRST_TEXTURES else _LATER_SIDE
        return np.asarray(read_image(image, side))


def folded(name: str) -> str:
    """A name without the differences of case, spacing and accents' encoding that systems make."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def _pixel(places: Floats, size: int, wrap: Wrap) -> NDArray[np.intp]:
    # The nudge keeps a place that is just on a pixel's border to one side of it.
    places = np.nan_to_num(places).clip(-1e6, 1e6) * size + 1e-3
    pixels: NDArray[np.intp] = np.floor(places).astype(np.intp)
    if wrap == "mirror":
        pixels = np.minimum(pixels % (2 * size), (-1 - pixels) % (2 * size))
    return pixels.clip(0, size - 1) if wrap == "clamp" else pixels % size
