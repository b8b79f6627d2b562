"""The rare sights, and what falls through the air."""

from collections.abc import Callable

from PIL.Image import Image

from art.sights import animals, balloons, falling, fliers, lights

TEXTURES: dict[str, Callable[[], Image]] = {}
SPRITES: dict[str, Callable[[], Image]] = {
    "snowflake": falling.snowflake,
    "petal": falling.petal,
    "autumn-leaf": falling.autumn_leaf,
    "dust": falling.dust,
    "butterfly-orange": lambda: fliers.butterfly("#8a3408", "#f07c10", "#ffb030"),
    "butterfly-blue": lambda: fliers.butterfly("#1c3c9c", "#3c8cff", "#a0e4ff"),
    "swallow": fliers.swallow,
    "goose": fliers.goose,
    "bat": fliers.bat,
    "paper-plane": fliers.paper_plane,
    "cat": animals.cat,
    "owl": animals.owl,
    "eyes": animals.eyes,
    "hot-air-balloon": balloons.hot_air_balloon,
    "toy-balloon": balloons.toy_balloon,
    "sky-lantern": balloons.sky_lantern,
    "spark": lights.spark,
    "trail": lights.trail,
    "rainbow": lights.rainbow,
    "aurora": lights.aurora,
}
