"""A theme: the walls, floor and ceiling or sky, the props, and the light."""

from collections.abc import Mapping
from pathlib import Path

import msgspec

from win95maze.base.folders import assets
from win95maze.engine.sim.scene import Colour

Asset = str | Path
"""The name of something built in, or a user's file."""

Surface = tuple[Asset | Colour, ...]
"""The images or plain colours of a wall, floor or ceiling. Each wall or cell shows one of them."""

LANDMARKS = ("fountain", "sundial", "statue", "tree")
"""The meshes that stand in the middle of rooms."""

FRINGE_SHARE = 0.15
"""The part of a wall's height, at its top, where its image may have holes that show the sky."""


class Theme(msgspec.Struct, frozen=True):
    wall: Surface = ("brick",)
    """Pictures and lanterns hang only on walls that have the first of these."""
    floor: Surface = ("wood",)
    ceiling: Surface = ("tiles",)
    wall_repeat: tuple[int, int] = (1, 1)
    floor_repeat: tuple[int, int] = (1, 1)
    ceiling_repeat: tuple[int, int] = (1, 1)
    """How many times each image fits in a cell, across and down."""
    wall_height: float = 1.0
    wall_thickness: float = 0.0
    verge: Asset | Colour | None = None
    """What covers the floor along the walls and outside the maze, as grass does."""

    props: Mapping[str, Asset | None] = {}
    """What to show in place of an image or mesh that a scene names. None hides it."""
    solid_colour: Colour | None = None
    paintings: tuple[Asset, ...] = ()
    """Framed pictures, which hang on the walls unless the user's photos do."""
    painting_share: float = 0.5

    sky: bool = False
    """In place of the ceiling. Its light takes the place of the lamp, the ambient and the fog."""
    clouds: float = 0.4
    haze: float = 0.1
    land_colour: Colour = (0.3, 0.42, 0.2)
    """Of the distant fields and hills."""
    trees: tuple[Asset, ...] = ()
    """The images of the trees that stand in the landscape round the maze."""
    falling: Asset | None = None
    """The image of what drifts down through the air, such as a snowflake or a petal."""
    falling_amount: float = 0.5
    sights: tuple[str, ...] = ()
    """The rare sights that may be seen."""

    lamp: Colour | None = (1.0, 0.94, 0.85)
    """The colour of the lamp that the camera carries, if it has one."""
    fog: Colour = (0.02, 0.02, 0.03)
    ambient: float = 0.25
    """The light that is there without any lamp."""
    ambient_colour: Colour = (1.0, 1.0, 1.0)
    """It applies only if the camera has no lamp. Otherwise that lamp's colour does."""
    glow: float = 1.0
    """Texels that are brighter than this shine by their own light."""
    relief: float = 0.0
    """How far bright texels stand out of the wall, or if negative, sink into it."""
    gloss: float = 0.0
    """How much the floor reflects, up to a mirror at 1."""

    lantern: Asset | None = None
    """The image of the lights that stand along the walls, with the light at its centre."""
    lantern_colour: Colour = (1.0, 0.6, 0.25)
    """Of the spotlights too."""
    lantern_height: float = 0.6
    lantern_spacing: int = 5
    """One cell in this many has a lantern."""
    lantern_strength: float = 1.0
    flicker: float = 0.0
    spotlight: float = 0.0
    """The strength of the light above each picture."""

    @property
    def surfaces(self) -> tuple[Surface, ...]:
        return self.wall, self.floor, self.ceiling

    @property
    def repeats(self) -> tuple[tuple[int, int], ...]:
        return self.wall_repeat, self.floor_repeat, self.ceiling_repeat

    @property
    def has_own_light(self) -> bool:
        """Whether it has a sky or placed lights, and so is always drawn in modern lighting."""
        return bool(self.sky or self.lantern or self.spotlight)

    @property
    def has_fittings(self) -> bool:
        """Whether its walls are more than one image with no thickness, even in flat lighting."""
        return bool(self.wall_thickness or self.paintings or len(self.wall) > 1)

    def prop(self, name: Asset) -> Asset | None:
        return self.props.get(name, name) if isinstance(name, str) else name


def built_in_themes() -> list[str]:
    return sorted(path.stem for path in assets("themes").glob("*.toml"))
