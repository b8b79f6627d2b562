"""A theme: the wall, floor and ceiling textures, the props, and the colours of the light."""

from collections.abc import Mapping
from pathlib import Path

import msgspec

from win95maze.base.folders import assets
from win95maze.engine.sim.scene import Colour

Asset = str | Path
"""The name of something built in, or a user's file."""


class Theme(msgspec.Struct, frozen=True):
    wall: Asset = "brick"
    floor: Asset = "wood"
    ceiling: Asset = "tiles"
    wall_repeat: tuple[int, int] = (1, 1)
    floor_repeat: tuple[int, int] = (1, 1)
    ceiling_repeat: tuple[int, int] = (1, 1)
    """How many times each image fits in a cell, across and down."""
    props: Mapping[str, Asset | None] = {}
    """What to show in place of an image or mesh that a scene names. None hides it."""
    solid_colour: Colour | None = None
    fog: Colour = (0.02, 0.02, 0.03)
    lamp: Colour = (1.0, 0.94, 0.85)
    ambient: float = 0.25
    """The light that is there without the lamp."""
    glow: float = 1.0
    """Texels that are brighter than this shine by their own light."""
    relief: float = 0.0
    """How far bright texels stand out of the wall, or if negative, sink into it."""
    gloss: float = 0.0
    """How much the floor reflects, up to a mirror at 1."""

    @property
    def textures(self) -> tuple[Asset, ...]:
        return self.wall, self.floor, self.ceiling

    @property
    def repeats(self) -> tuple[tuple[int, int], ...]:
        return self.wall_repeat, self.floor_repeat, self.ceiling_repeat

    def prop(self, name: str) -> Asset | None:
        return self.props.get(name, name)


def built_in_themes() -> list[str]:
    return sorted(path.stem for path in assets("themes").glob("*.toml"))
