"""The ways of reading a picture as blocks, and which of them makes a maze."""

from collections import Counter
from itertools import chain
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from win95maze.base.errors import BadInputError
from win95maze.engine.maze.blocks import Mask, cells_in
from win95maze.engine.maze.grid import Cell
from win95maze.media.mazefiles.likeness import is_intricate, joined_share, rim_share
from win95maze.media.mazefiles.picture.colours import ALIKE, Picture, Shades, distance
from win95maze.media.mazefiles.picture.lattice import Lattice, between, find_blocks
from win95maze.media.mazefiles.picture.margins import frame, without_margin

_WIDE = 4
"""Corridors of this many pixels were drawn for the eye, and not a pixel a block."""


class Reading(msgspec.Struct, frozen=True):
    """A picture as blocks, with what speaks for and against its being the maze that was meant."""

    solid: Mask
    marks: list[Cell]
    """The green block and the red one, if there is one of each."""
    joined: float
    """The share of the paths that the marks, or else the largest region, can reach."""
    is_unexplained: bool
    """Whether the picture has more in it than these blocks can account for."""
    has_half_tones: bool
    has_one_wall_colour: bool
    has_one_path_colour: bool
    is_smudged: bool = False
    """Whether its walls are blurred hairlines among paint, which may have run into them."""
    has_wall_for_margin: bool = False
    """Whether the colour round the picture is taken for the wall's."""

    @property
    def has_border(self) -> bool:
        """Whether a wall goes all round, but for a few openings."""
        return rim_share(self.solid) >= min(0.9, max(0.7, 1 - 2 / sum(self.solid.shape)))

    @property
    def is_sealed(self) -> bool:
        return rim_share(self.solid) == 1

    @property
    def is_clear(self) -> bool:
        """Whether each block is plainly wall or plainly path."""
        return self.has_one_wall_colour and not (self.is_unexplained or self.has_half_tones)

    @property
    def is_plain(self) -> bool:
        """Whether it has two colours, with no paint that might have been taken for a wall."""
        return self.has_one_wall_colour and self.has_one_path_colour and not self.is_smudged

    @property
    def is_sound(self) -> bool:
        """Whether it is clear, and a good maze too."""
        return self.is_clear and self.has_border and self.joined > 0.95


def best_reading(picture: Picture) -> Reading:
    """Dark is wall, unless that makes a poor maze and one of the picture's colours a good one."""
    readings = (reading_of(picture, shades) for shades in picture.shades())
    by_light = next(readings)
    if by_light.is_sound and not by_light.is_sealed and (picture.is_crisp or by_light.is_plain):
        return by_light
    others = [other for other in readings if _may_be_meant(picture, other)]
    sound = [reading for reading in (by_light, *others) if reading.is_sound]
    # Sealed in by its margin, a maze's walls can pass for paths: so one with a way in comes first.
    entered = [reading for reading in sound if not reading.is_sealed]
    marked = [reading for reading in sound if reading.marks]
    if entered or marked:
        return _agreed(entered or marked)
    if by_light.is_clear and by_light.has_border:
        return by_light
    # With no border to go by, a colour will do only if it joins the marked ends.
    joining = (other for other in others if other.marks and other.joined > 0.5)
    return next(chain(sound, () if by_light.is_clear else joining), by_light)


def _may_be_meant(picture: Picture, reading: Reading) -> bool:
    """Whether a reading by colour is a maze, and not the speckle of a JPEG."""
    is_fine = reading.solid.size > picture.light.size / 6
    return reading.is_clear and is_intricate(reading.solid) and (picture.is_crisp or not is_fine)


def _agreed(readings: list[Reading]) -> Reading:
    """The reading that most of these give."""
    keys = [(reading.solid.shape, reading.solid.tobytes()) for reading in readings]
    (key, votes), *rivals = Counter(keys).most_common(2)
    if rivals and rivals[0][1] == votes:
        raise BadInputError(
            "its walls are too faint or blurred to be told from its other colours; "
            "give a larger picture, or one in black and white"
        )
    return readings[keys.index(key)]


def reading_of(picture: Picture, shades: Shades) -> Reading:
    """Read the picture with these shades for its walls, and without its margin and its title."""
    ys, xs = frame(picture, shades < 0.5)
    found = find_blocks(shades[ys, xs])
    if found is None:
        return pixel_by_pixel(picture, shades, without_margin(shades < 0.5, ys, xs))
    lattice, solid = found[0].moved(ys.start, xs.start), found[1]
    part = without_margin(solid, slice(0, None), slice(0, None))
    return _block_by_block(picture, shades, lattice.part(*part), solid[part])


def _block_by_block(picture: Picture, shades: Shades, lattice: Lattice, solid: Mask) -> Reading:
    middles, wide = lattice.middles(), _are_wide(lattice)
    tints = ((middles.means(green), middles.means(red)) for green, red in picture.tints)
    marks = _marks([(green > 0.3, red > 0.3) for green, red in tints], solid)
    colours = middles.means(picture.colours)[wide]
    reach = lattice.rows[-1, 1] - lattice.rows[0, 0] + np.diff(lattice.rows).mean()
    has_wall_for_margin = bool(shades[0, 0] < 0.5 and (reach < len(shades) or solid[:2].all()))
    may_be_cells = wide.all() and (shades[0, 0] < 0.5 or rim_share(solid) < 0.9)
    return Reading(
        solid,
        marks,
        joined_share(solid, marks),
        is_unexplained=bool(may_be_cells and _has_stray_lines(picture, middles, solid)),
        has_half_tones=_has_half_tones(middles.means(shades)[wide]),
        has_one_wall_colour=_is_one_colour(colours, solid[wide]),
        has_one_path_colour=len(picture.main_colours) <= 2
        or (not picture.is_painted and _is_one_colour(colours, ~solid[wide])),
        is_smudged=not wide.all() and _is_smudged(picture, shades, lattice),
        has_wall_for_margin=has_wall_for_margin,
    )


def pixel_by_pixel(picture: Picture, shades: Shades, part: tuple[slice, slice]) -> Reading:
    solid = shades[part] < 0.5
    marks = _marks([(green[part], red[part]) for green, red in picture.tints], solid)
    return Reading(
        solid,
        marks,
        joined_share(solid, marks),
        is_unexplained=_has_wide_corridors(solid),
        has_half_tones=_has_half_tones(shades[part]),
        is_smudged=not picture.is_crisp and _has_half_tones(shades[part], most=0.03),
        has_one_wall_colour=_is_one_colour(picture.colours[part], solid),
        has_one_path_colour=len(picture.main_colours) <= 2,
    )


def _marks(tints: list[tuple[Mask, Mask]], solid: Mask) -> list[Cell]:
    for pair in tints:
        # More of a colour than one block is a route or a decoration.
        green, red = (cells_in(tinted & ~solid, 2) for tinted in pair)
        if len(green) == len(red) == 1 and green != red:
            return green + red
    return []


def _are_wide(lattice: Lattice) -> Mask:
    """The blocks that are no mere lines, whose colour smoothing would have changed."""
    heights, widths = np.diff(lattice.rows), np.diff(lattice.columns)
    wide: Mask = (heights > 0.6 * heights.max()) & (widths > 0.6 * widths.max()).T
    return wide


def _has_stray_lines(picture: Picture, middles: Lattice, solid: Mask) -> bool:
    """Whether lines part some like blocks and not others: then those are cells with thin walls."""
    if np.diff(middles.rows).min() < 5:
        return False
    colours = Lattice.between(middles.rows.ravel(), middles.columns.ravel()).means(picture.colours)
    for kind in filter(np.any, (solid, ~solid)):
        away = distance(colours, np.percentile(colours[::2, ::2][kind], 50, 0, method="nearest"))
        faint, strong = np.percentile(between(away[::2, ::2] < ALIKE / 4, away), [10, 90])
        if strong > ALIKE / 3 and faint < 0.3 * strong:
            return True
    return False


def _is_smudged(picture: Picture, shades: Shades, lattice: Lattice) -> bool:
    shades = shades[lattice.rows.min() : lattice.rows.max()]  # A title has soft edges anyway.
    greys = np.count_nonzero((shades > 0.1) & (shades < 0.9)) / np.count_nonzero(shades < 0.5)
    is_blurred = not picture.is_crisp and greys > 0.02
    return bool(is_blurred and np.diff(lattice.rows)[::2].mean() < 3.5 and picture.is_painted)


def _has_half_tones(shades: Shades, most: float = 0.15) -> bool:
    return bool(((shades > 0.375) & (shades < 0.625)).mean() > most)


def _is_one_colour(colours: NDArray[Any], chosen: Mask) -> bool:
    """Whether the chosen blocks are all of one colour, which no other has."""
    own = colours[chosen]
    if not len(own):
        return True
    away = distance(colours, np.median(own[:: len(own) // 10_000 + 1], axis=0).astype(own.dtype))
    spread = away[chosen].max()
    return bool(spread <= 1.5 * ALIKE and away[~chosen].min(initial=255) > spread + ALIKE / 2)


def _has_wide_corridors(solid: Mask) -> bool:
    """Whether most of the floor lies in open squares that are too wide for a pixel a block."""
    roomy = ~solid
    for _ in range(_WIDE - 1):
        roomy = roomy[1:, 1:] & roomy[:-1, 1:] & roomy[1:, :-1] & roomy[:-1, :-1]
    return bool(np.count_nonzero(roomy) > 0.2 * np.count_nonzero(~solid))
