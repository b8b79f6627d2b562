"""The dungeon's and the museum's walls, fittings, paintings and animals."""

from collections.abc import Callable

from PIL.Image import Image

from art.indoors import dungeon, dungeon_props, museum

TEXTURES: dict[str, Callable[[], Image]] = {
    "dungeon-wall": dungeon.plain,
    "dungeon-chains": dungeon.chains,
    "dungeon-door": dungeon.door,
    "dungeon-niche": dungeon.niche,
    "dungeon-window": dungeon.window,
    "dungeon-banner": dungeon.hanging,
    "museum-wall": museum.wall,
    "museum-parquet": museum.parquet,
    "museum-coffer": museum.coffer,
    "museum-skylight": museum.skylight,
}
SPRITES: dict[str, Callable[[], Image]] = {
    "dungeon-torch": dungeon_props.torch,
}
