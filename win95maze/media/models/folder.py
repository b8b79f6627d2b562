"""Finding the files that a model names, and reading its textures."""

import contextlib
import io
import re
import unicodedata
from pathlib import Path

from PIL import Image

from win95maze.base.errors import BadInputError
from win95maze.engine.theme.meshes import Texture, Wrap
from win95maze.media.images import decoded, open_image

MOST_TEXTURES = 256
MOST_TEXTURE_BYTES = 64 * 2**20
MOST_PIXELS_IN_ALL = 512_000_000

_SIDE, _LATER_SIDE, _FIRST_TEXTURES = 1024, 256, 16
"""Textures are shrunk to `_SIDE`, and after the first few to less, which bounds their memory."""
_MOST_SUBFOLDERS = 8


class ModelFolder:
    """The folder that holds a model. Nothing outside it is read."""

    def __init__(self, model: Path) -> None:
        self._folder = model.resolve().parent
        self._listings: dict[Path, dict[str, Path]] = {}
        self._images: dict[Path | bytes, Image.Image | None] = {}
        self._textures: dict[tuple[Path | bytes, tuple[Wrap, Wrap]], Texture] = {}
        self._pixels_read = 0

    def find(self, name: str, most_bytes: int) -> Path | None:
        """The ordinary file that a name means, whatever its letter case and its slashes.

        A path on the author's own disk is matched by as much of its end as is found here.
        """
        steps = [step for step in re.split(r"[/\\]", name.strip('"')) if step][-_MOST_SUBFOLDERS:]
        for start in range(len(steps)):
            with contextlib.suppress(KeyError, OSError, RuntimeError):  # The last is a link's loop.
                path = self._folder
                for step in steps[start:]:
                    path = self._entry(path, step)
                if path.is_file() and path.stat().st_size <= most_bytes:
                    return path
        return None

    def texture(self, given: str | bytes, wraps: tuple[Wrap, Wrap]) -> Texture | None:
        """A texture from its name or bytes. None if it is missing, damaged or over a limit."""
        source = self.find(given, MOST_TEXTURE_BYTES) if isinstance(given, str) else given
        if source and source not in self._images and len(self._images) < MOST_TEXTURES:
            self._images[source] = None
            side = _SIDE if len(self._images) <= _FIRST_TEXTURES else _LATER_SIDE
            file = io.BytesIO(source[:MOST_TEXTURE_BYTES]) if isinstance(source, bytes) else source
            with contextlib.suppress(BadInputError), open_image(file) as opened:
                if self._pixels_read + opened.width * opened.height <= MOST_PIXELS_IN_ALL:
                    self._pixels_read += opened.width * opened.height
                    self._images[source] = decoded(opened, side)
        if not source or not (image := self._images.get(source)):
            return None
        return self._textures.setdefault((source, wraps), Texture(image, wraps))

    def _entry(self, folder: Path, name: str) -> Path:
        """A folder's entry. Only listed names are followed, so `..` and drives lead nowhere."""
        if folder not in self._listings:
            exact = {entry.name: entry for entry in sorted(folder.iterdir())}
            self._listings[folder] = {folded(name): exact[name] for name in exact} | exact
        listing = self._listings[folder]
        path = (listing.get(name) or listing[folded(name)]).resolve()
        if not path.is_relative_to(self._folder):
            raise KeyError(name)
        return path


def folded(name: str) -> str:
    """A name without the differences of case, spacing and accents' encoding that systems make."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())
