"""The trees and clouds of the open air."""

from collections.abc import Callable

from PIL.Image import Image

TEXTURES: dict[str, Callable[[], Image]] = {}
SPRITES: dict[str, Callable[[], Image]] = {}
