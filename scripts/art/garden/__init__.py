"""The garden's hedges, paths, lanterns, signs and animals, in each season."""

from collections.abc import Callable

from PIL.Image import Image

from art.garden import animals, ground, hedges, lantern, signs

TEXTURES: dict[str, Callable[[], Image]] = {
    "garden-blossom-hedge": hedges.blossom,
    "garden-blossom-path": ground.blossom_path,
    "garden-blossom-lawn": ground.blossom_lawn,
    "garden-summer-hedge": hedges.summer,
    "garden-summer-path": ground.summer_path,
    "garden-summer-lawn": ground.summer_lawn,
    "garden-autumn-hedge": hedges.autumn,
    "garden-autumn-path": ground.autumn_path,
    "garden-autumn-lawn": ground.autumn_lawn,
    "garden-snow-hedge": hedges.snow,
    "garden-snow-path": ground.snow_path,
    "garden-snow-lawn": ground.snow_lawn,
    "garden-mist-hedge": hedges.mist,
    "garden-mist-path": ground.mist_path,
    "garden-mist-lawn": ground.mist_lawn,
}
SPRITES: dict[str, Callable[[], Image]] = {
    "garden-lantern": lantern.lantern,
    "garden-snowy-lantern": lantern.snowy_lantern,
    "garden-start": signs.start,
    "garden-sun": signs.sun,
    "garden-rabbit": animals.rabbit,
    "garden-hedgehog": animals.hedgehog,
    "garden-fox": animals.fox,
}
