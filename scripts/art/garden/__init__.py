"""The garden's hedges, paths, lanterns, signs and animals, in each season."""

from collections.abc import Callable

from PIL.Image import Image

TEXTURES: dict[str, Callable[[], Image]] = {}
SPRITES: dict[str, Callable[[], Image]] = {}
