import time

import pytest
from PIL import Image

from win95maze.base.errors import BadInputError
from win95maze.engine.theme.meshes import Submesh, is_convex, read_mesh
from win95maze.media.look import load_look
from win95maze.media.themes import read_theme
from win95maze.settings.load import combine, parse_value


def test_a_users_theme_finds_its_images_beside_it(tmp_path):
    Image.new("RGB", (4, 4), "teal").save(tmp_path / "my wall.png")
    (tmp_path / "mine.toml").write_text('wall = "my wall.png"\nfloor = "carpet"\nfog = "#ff0000"')
    look = load_look(combine({"theme": tmp_path / "mine.toml"}))
    theme = look.theme_of(0)
    assert look.image(theme.wall[0]).getpixel((0, 0))[:3] == (0, 128, 128)
    assert (theme.floor, theme.ceiling, theme.fog) == (("carpet",), ("tiles",), (1, 0, 0))


def test_a_texture_option_beats_the_theme():
    theme = load_look(combine({"theme": "neon", "ceiling_texture": "brick"})).theme_of(0)
    assert theme.surfaces == (("neon-wall",), ("neon-floor",), ("brick",))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('walls = "brick"', "walls"),
        ("ambient = 7", "0.0 to 1.0"),
        ("fog = 3", "#"),
        ("[", "TOML"),
        ("gloss = 2", "gloss .* 0.0 to 1.0"),
        ("floor_repeat = 0", "floor_repeat .* 1 to 16"),
        ("wall_repeat = [2, 17]", "1 to 16"),
        ("wall_repeat = 0.5", "1 to 16"),
        ("rat = 3", "rat must be false"),
        ('rat = ["rat", "rat"]', "rat must be false"),
        ('solids = "cubes"', "Did you mean cube"),
        ("logos = [1]", "up to 3"),
        ("solid_colour = true", "#"),
    ],
)
def test_a_broken_theme_names_its_fault(tmp_path, text, cause):
    (tmp_path / "mine.toml").write_text(text)
    with pytest.raises(BadInputError, match=rf"mine\.toml.*{cause}"):
        read_theme(tmp_path / "mine.toml")


@pytest.mark.parametrize("option", ["theme", "wall_texture", "solid_model", "pictures"])
def test_a_missing_file_is_refused_or_falls_back_with_one_complaint(tmp_path, option):
    settings, complaints = combine({option: parse_value(option, tmp_path / "gone")}), []
    with pytest.raises(BadInputError, match="gone"):
        load_look(settings)
    assert load_look(settings, complaints.append) == load_look(combine({}))
    assert len(complaints) == 1


def test_only_closed_meshes_with_no_hollow_count_as_convex():
    assert all(is_convex(read_mesh(name)) for name in ("tetrahedron", "dodecahedron", "cube"))
    assert not is_convex(read_mesh("doughnut"))
    assert not is_convex([Submesh(read_mesh("cube")[0].vertices[:-3])])


def test_a_missing_prop_is_refused_or_gives_way_to_the_usual_one(tmp_path):
    (tmp_path / "mine.toml").write_text('logos = "gone.png"\nsolids = "gone.stl"\nrat = false')
    settings, complaints = combine({"theme": tmp_path / "mine.toml"}), []
    with pytest.raises(BadInputError, match="gone"):
        load_look(settings)
    assert load_look(settings, complaints.append).theme_of(0).props == {"rat": None}
    assert len(complaints) == 2


def test_a_texture_option_drops_the_themes_repeat_with_its_image(tmp_path):
    (tmp_path / "mine.toml").write_text("wall_repeat = 2\nFloor-Repeat = '3x4'")
    theme = load_look(combine({"theme": tmp_path / "mine.toml", "wall_texture": "rock"})).theme_of(
        0
    )
    assert theme.repeats == ((1, 1), (3, 4), (1, 1))


def test_a_missing_image_in_a_list_leaves_the_others_and_their_repeat(tmp_path):
    (tmp_path / "mine.toml").write_text('wall = ["gone.png", "stone"]\nwall_repeat = 2')
    settings, complaints = combine({"theme": tmp_path / "mine.toml"}), []
    theme = load_look(settings, complaints.append).theme_of(0)
    assert (theme.wall, theme.wall_repeat, len(complaints)) == (("stone",), (2, 2), 1)


def test_random_keeps_its_five_themes_in_each_seeds_order():
    order = load_look(combine({"theme": "random", "seed": 1})).themes
    names = "classic", "backrooms", "stone", "neon", "fractal"
    assert order == tuple(map(read_theme, names))


def test_the_hour_is_the_clocks_when_live_and_fixed_in_an_export(monkeypatch):
    moment = time.mktime((2026, 6, 1, 19, 30, 0, 0, 0, -1))
    monkeypatch.setattr(time, "time", lambda: moment)
    live = load_look(combine({}))
    assert (live.hour(), load_look(combine({}), export=True).hour()) == (19.5, 15)
    moment += 900
    assert live.hour() == 19.75
    for export in (False, True):
        assert load_look(combine({"hour": "06:15"}), export=export).hour() == 6.25
