"""The dungeon's and the museum's images, in the form that their themes count on."""

import numpy as np
import pytest
from PIL import Image

from win95maze.base.folders import assets
from win95maze.media.themes import read_theme

DUNGEON, MUSEUM = read_theme("dungeon"), read_theme("museum")


def texels(folder, name):
    with Image.open(assets(folder) / f"{name}.png") as image:
        return np.asarray(image.convert("RGBA"), float)


@pytest.mark.parametrize("name", sorted(set(DUNGEON.wall) - {DUNGEON.wall[0]}))
def test_a_dungeon_wall_is_plain_where_it_meets_a_neighbour_or_a_corner(name):
    difference = abs(texels("textures", name) - texels("textures", DUNGEON.wall[0]))[..., :3]
    hidden = round(len(difference) * DUNGEON.wall_thickness / 2)
    assert difference[:, :hidden].mean() < 4 and difference[:, -hidden:].mean() < 4
    assert difference[:, hidden:-hidden].mean() > 6


@pytest.mark.parametrize(
    ("theme", "lights"),
    [(DUNGEON, {"dungeon-niche", "dungeon-window"}), (MUSEUM, {"museum-skylight"})],
)
def test_only_candles_and_windows_glow(theme, lights):
    shares = {
        name: (texels("textures", name)[..., :3].max(2) > 255 * theme.glow).mean()
        for name in {*theme.wall, *theme.floor, *theme.ceiling}
    }
    assert {name for name, share in shares.items() if share > 0.001} == lights


def test_the_top_of_the_torch_is_where_the_flame_is_drawn():
    alpha = texels("sprites", DUNGEON.lantern)[..., 3]
    rows, columns = np.nonzero(alpha > 127)
    assert rows.min() == pytest.approx(alpha.shape[0] / 2, abs=6)
    assert columns.mean() == pytest.approx(alpha.shape[1] / 2, abs=1)


@pytest.mark.parametrize("theme", [DUNGEON, MUSEUM])
def test_the_rat_is_whole_and_stands_on_the_floor(theme):
    alpha = texels("sprites", theme.prop("rat"))[..., 3]
    assert alpha.shape == (256, 512)
    assert not alpha[0].any() and not alpha[:, [0, -1]].any()
    assert alpha[-4:].max() == 255


@pytest.mark.parametrize("name", MUSEUM.paintings)
def test_a_painting_is_solid_and_casts_a_shadow_below_it(name):
    picture = texels("sprites", name)
    alpha = picture[..., 3]
    rows, columns = np.nonzero(alpha == 255)
    assert len(rows) == (np.ptp(rows) + 1) * (np.ptp(columns) + 1)
    assert not picture[alpha < 255, :3].any()
    assert alpha[rows.max() + 1].mean() > 4 * alpha[rows.min() - 1].mean()
    assert not alpha[[0, -1]].any() and not alpha[:, [0, -1]].any()
