"""The garden's artwork has the shapes that the renderer counts on."""

from itertools import combinations

import numpy as np
import pytest
from bake_art import PACKAGE
from PIL import Image

from win95maze.media.themes import read_theme

SEASONS = ["blossom", "summer", "autumn", "snow", "mist"]
FRINGE = round(0.15 * 1024)
LANTERN_WIDTH = 0.16


def texels(folder, name):
    with Image.open(PACKAGE / folder / f"{name}.png") as image:
        return np.asarray(image.convert("RGBA"), float)


def hedge_of(theme):
    return texels("textures", *theme.wall)


@pytest.fixture(params=SEASONS)
def theme(request):
    return read_theme(f"garden-{request.param}")


def test_hedge_is_solid_below_a_ragged_top(theme):
    alpha = hedge_of(theme)[..., 3]
    assert not alpha[:2].any()
    assert (alpha[FRINGE - 4 :] == 255).all()
    skyline = (alpha > 0).argmax(0)
    assert skyline.std() > 8
    # A corner is cut from the rows above this one, and would have gaps if it were mostly clear.
    assert (alpha[round(0.7 * FRINGE)] > 0).mean() > 0.8


def test_hedge_and_its_outline_repeat_without_a_seam(theme):
    hedge = hedge_of(theme)
    for part in hedge[..., :3], hedge[..., 3:]:
        seam, *steps = np.abs(part - np.roll(part, 1, 1)).mean((0, 2))
        assert seam <= max(steps)


def test_each_season_has_a_hedge_of_its_own_colour():
    hedges = [hedge_of(read_theme(f"garden-{season}")) for season in SEASONS]
    colours = [hedge[FRINGE:, :, :3].mean((0, 1)) for hedge in hedges]
    assert min(np.linalg.norm(one - other) for one, other in combinations(colours, 2)) > 15


def test_lantern_stands_on_the_ground_with_its_light_at_the_centre(theme):
    lantern = texels("sprites", theme.lantern)
    rows, columns, _ = lantern.shape
    assert LANTERN_WIDTH * rows / columns / 2 == pytest.approx(theme.lantern_height)
    assert lantern[-1, columns // 2, 3] == 255
    assert lantern[rows // 2, columns // 2].min() > 200


def test_animal_stands_on_the_floor(theme):
    alpha = texels("sprites", theme.prop("rat"))[..., 3]
    assert alpha.shape == (256, 512)
    assert alpha[-4:].max() == 255


def test_no_edge_of_the_image_cuts_a_prop(theme):
    for name in theme.lantern, *map(theme.prop, ("rat", "start", "smiley")):
        alpha = texels("sprites", name)[..., 3]
        assert name.startswith("garden-")
        assert not alpha[0].any() and not alpha[:, [0, -1]].any()
