"""What a theme's props and repeats look like, from real GL."""

import numpy as np
import pytest
import trimesh
from PIL import Image

from tests.engine.render.test_renderer import changed, corridor, extent, look
from tests.media.models.test_model_colours import glb, moved, png
from win95maze.engine.sim.scene import LOGOS, Pose, Solid, Sprite
from win95maze.media.themes import read_theme
from win95maze.modes.games.table import GAMES
from win95maze.settings.load import combine

NEAR = Pose(0.5, 1.5, 0)
PROPS = {
    "rat": {"sprites": [Sprite("rat", (0.5, 0.125, 0.5), 0.5)]},
    "start": {"sprites": [Sprite("start", (0.5, 0.5, 0.5), 0.3)]},
    "smiley": {"sprites": [Sprite("smiley", (0.5, 0.5, 0.5), 0.3)]},
    "logos": {"sprites": [Sprite(LOGOS[2], (0.5, 0.5, 0.5), 0.7)]},
    "picture": {"pictures": {1: "still-life"}.get},
    "solids": {"solids": [Solid("octahedron", (0.5, 0.3, 0.5), 0.14)]},
}


@pytest.fixture
def themed(studio, tmp_path):
    """The picture of some props, in the theme that this text makes."""

    def shoot(text, props=None, gpu=False, **values):
        (tmp_path / "mine.toml").write_text(text)
        dressed = look(theme=tmp_path / "mine.toml", **values)
        return studio(dressed, gpu=gpu)(corridor(NEAR, **props or {}))

    return shoot


def blue(pixels):
    return pixels[..., 2] > pixels[..., :2].max(axis=2) + 60


@pytest.mark.parametrize("key", PROPS)
def test_a_hidden_prop_leaves_no_shadow_and_no_reflection(themed, key):
    bare, hidden, shown = (
        themed(f"gloss = 1\n{key} = {value}", props, lighting="modern")
        for value, props in (("false", None), ("false", PROPS[key]), ("true", PROPS[key]))
    )
    assert (hidden == bare).all()
    assert changed(shown, bare).sum() > 100


@pytest.mark.parametrize("key", ["rat", "start", "smiley", "logos", "picture"])
def test_an_image_takes_a_props_place_and_keeps_its_holes(themed, tmp_path, key):
    ring = Image.new("RGBA", (90, 90), "blue")
    ring.paste((255, 0, 255, 0), (30, 30, 60, 60))
    ring.save(tmp_path / "ring.png")
    pixels = themed(f'{key} = "ring.png"', PROPS[key])
    width, height = extent(blue(pixels))
    assert abs(width - height) <= 1
    assert changed(pixels, themed("")).sum() / (width * height) == pytest.approx(8 / 9, abs=0.1)


@pytest.mark.parametrize("size", [(40, 200), (200, 100), (200, 20)])
def test_a_rat_of_any_shape_stands_on_the_floor(themed, tmp_path, size):
    Image.new("RGB", size, "blue").save(tmp_path / "pet.jpg")
    rows, _ = np.nonzero(blue(themed('rat = "pet.jpg"', PROPS["rat"])))
    assert rows.max() == 149 and rows.min() >= 119


def test_a_model_keeps_its_colours_and_a_plain_one_takes_the_themes(themed, tmp_path):
    box = trimesh.creation.box()
    box.export(tmp_path / "plain.stl")
    box.visual.face_colors = (0, 0, 255, 255)
    box.export(tmp_path / "blue.ply")
    green, solid = 'solid_colour = "#00ff00"\n', PROPS["solids"]
    assert themed(green + 'solids = "plain.stl"', solid)[114, 160].argmax() == 1
    assert themed(green + 'solids = "blue.ply"', solid)[114, 160].argmax() == 2
    chosen = themed(green + "solids = false", solid, solid_model=tmp_path / "blue.ply")
    assert chosen[114, 160].argmax() == 2


@pytest.mark.parametrize(
    "wrap, picture",
    [(10497, [[0, 1], [2, 2]]), (33648, [[1, 0], [2, 2]]), (33071, [[1, 1], [2, 2]])],
    ids=["repeat", "mirror", "clamp"],
)
def test_a_models_texture_is_drawn_upright_and_wrapped(themed, tmp_path, wrap, picture):
    image = png(np.eye(3)[[[0, 1], [2, 2]]])
    files = glb([moved(offset=[1, 0])] * 2, image=image, samplers=[{"wrapS": wrap}])
    (tmp_path / "m.glb").write_bytes(files["m.glb"])
    solid = Solid("octahedron", (0.5, 0.5, 0.5), 0.3)
    pixels = themed('solids = "m.glb"', {"solids": [solid]})
    assert pixels[np.ix_([82, 98], [152, 168])].argmax(axis=2).tolist() == picture


@pytest.mark.parametrize("gpu", [False, True])
@pytest.mark.parametrize("lighting", ["flat", "modern"])
def test_a_texture_repeats_as_often_as_the_theme_says(themed, tmp_path, lighting, gpu):
    corner = Image.new("RGB", (2, 2), "black")
    corner.putpixel((0, 0), (0, 0, 255))
    corner.save(tmp_path / "corner.png")
    text = 'wall = "corner.png"\nwall_repeat = [3, 2]'
    wall = blue(themed(text, gpu=gpu, lighting=lighting))[50:130, 120:200]
    stripes = [np.diff(line, prepend=False).sum() / 2 for line in (wall[10], wall[:, 6])]
    assert stripes == [3, 2]


@pytest.mark.parametrize("name", ["dungeon", "garden-summer", "garden-snow", "museum"])
def test_each_world_has_its_own_rat_signs_and_solids(studio, name):
    theme, shoot = read_theme(name), studio(look(theme=name))
    for prop in ("rat", "start", "smiley", "still-life", *LOGOS, "icosahedron", "tetrahedron"):
        assert theme.prop(prop) != prop
    for key in ("rat", "start", "smiley", "solids"):
        assert changed(shoot(corridor(NEAR, **PROPS[key])), shoot(corridor(NEAR))).sum() > 50


@pytest.mark.parametrize("name", ["backrooms", "fractal", "neon", "stone"])
def test_each_plain_theme_has_props_of_its_own(studio, name):
    theme, shoot = read_theme(name), studio(look(theme=name))
    for prop in ("rat", "start", "smiley", "still-life", *LOGOS):
        assert (theme.prop(prop) or name).startswith(name)
    for key in ("rat", "start", "smiley", "picture", "solids"):
        assert changed(shoot(corridor(NEAR, **PROPS[key])), shoot(corridor(NEAR))).sum() > 50


def test_a_game_hides_nothing_from_its_player(tmp_path):
    (tmp_path / "mine.toml").write_text('smiley = false\nrat = "neon-rat"\nsolids = "cube"')
    settings = combine({"theme": tmp_path / "mine.toml"})
    classic, cave = (GAMES[name].load_look(settings).theme_of(0) for name in ("classic", "cave"))
    assert (classic.prop("smiley"), classic.prop("rat")) == ("smiley", "neon-rat")
    assert (cave.prop("smiley"), cave.prop("octahedron")) == ("smiley", "octahedron")
