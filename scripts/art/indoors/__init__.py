"""The dungeon's and the museum's walls, fittings, paintings and animals."""

from collections.abc import Callable

from PIL.Image import Image

from art.indoors import dungeon, dungeon_props, frames, landscapes, museum, museum_props, studio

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
    "dungeon-arms": dungeon_props.arms,
    "dungeon-rat": dungeon_props.rat,
    "museum-mouse": museum_props.mouse,
    "museum-plaque": museum_props.plaque,
    "museum-mask": museum_props.mask,
    "museum-sunset": lambda: frames.gilt(landscapes.sunset()),
    "museum-mountains": lambda: frames.black(studio.mountains()),
    "museum-poppies": lambda: frames.gilt(landscapes.poppies()),
    "museum-colour-field": lambda: frames.black(studio.colour_field()),
    "museum-lemons": lambda: frames.gilt(studio.lemons()),
    "museum-lighthouse": lambda: frames.oak(landscapes.lighthouse()),
    "museum-lilies": lambda: frames.gilt(landscapes.lilies()),
    "museum-discs": lambda: frames.black(studio.discs()),
    "museum-lake": lambda: frames.gilt(landscapes.lake()),
    "museum-irises": lambda: frames.oak(studio.irises()),
    "museum-winter": lambda: frames.gilt(landscapes.winter()),
    "museum-blossom": lambda: frames.black(studio.blossom()),
    "museum-birches": lambda: frames.gilt(landscapes.birches()),
    "museum-town": lambda: frames.oak(studio.town()),
}
