"""The rare sights, and what falls through the air."""

from collections.abc import Callable

from PIL.Image import Image

TEXTURES: dict[str, Callable[[], Image]] = {}
SPRITES: dict[str, Callable[[], Image]] = {}
