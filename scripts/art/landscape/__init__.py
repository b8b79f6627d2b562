"""The trees and clouds of the open air."""

from collections.abc import Callable

from PIL.Image import Image

from art.landscape.clouds import clouds
from art.landscape.trees import Crown, fir, frosted, leafy

_OAK = Crown(width=1.0, base=0.15, boughs=40, bough_size=0.125, trunk=0.034)
_LIME = Crown(width=0.72, base=0.11, boughs=44, bough_size=0.1, trunk=0.024)
_POPLAR = Crown(width=0.27, base=0.1, boughs=60, bough_size=0.05, trunk=0.014, stretch=1.6)
_CHERRY = Crown(width=1.12, base=0.22, boughs=42, bough_size=0.125, trunk=0.03, stretch=0.6)

# Each runs from deep shade to full light.
_DARK_GREEN = "#0e1e12", "#22421e", "#44702a", "#86a844"
_GREEN = "#142610", "#30521c", "#5e8a2a", "#a8c250"
_FRESH = "#1e3414", "#467024", "#84ae3a", "#c8dc6c"
_PINK = "#5c3448", "#b06888", "#eea4c0", "#ffdce8"
_WHITE = "#644c5c", "#bc98a8", "#f4d4de", "#fff6f6"
_RED = "#30100e", "#781c14", "#bc3418", "#f06c30"
_ORANGE = "#3c1c0c", "#8c4212", "#d87a1c", "#fcb440"
_GOLD = "#40300e", "#8e6c18", "#d8ac28", "#fce068"

TEXTURES: dict[str, Callable[[], Image]] = {"clouds": clouds}
SPRITES: dict[str, Callable[[], Image]] = {
    "tree-oak": lambda: leafy(1, _OAK, 70_000, _DARK_GREEN, _GREEN),
    "tree-lime": lambda: leafy(2, _LIME, 55_000, _GREEN, _FRESH),
    "tree-poplar": lambda: leafy(3, _POPLAR, 28_000, _DARK_GREEN, _GREEN),
    "tree-cherry": lambda: leafy(4, _CHERRY, 48_000, _PINK, _WHITE),
    "tree-maple": lambda: leafy(5, _OAK, 55_000, _RED, _ORANGE),
    "tree-beech": lambda: leafy(6, _LIME, 45_000, _ORANGE, _GOLD),
    "tree-fir": lambda: fir(7, snow=0),
    "tree-fir-snowy": lambda: fir(8, snow=0.5),
    "tree-frosted": lambda: frosted(9, _OAK),
}
