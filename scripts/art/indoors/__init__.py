"""The dungeon's and the museum's walls, fittings, paintings and animals."""

from collections.abc import Callable

from PIL.Image import Image

TEXTURES: dict[str, Callable[[], Image]] = {}
SPRITES: dict[str, Callable[[], Image]] = {}
