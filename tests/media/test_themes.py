"""Theme files that extend or list others, and the range of every key."""

import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from win95maze.base.errors import BadInputError
from win95maze.engine.theme.theme import Theme
from win95maze.media.theme_keys import _KINDS
from win95maze.media.themes import read_theme, read_themes


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        path = tmp_path / f"{name}.toml"
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
        return path

    return write


def test_a_theme_has_the_keys_that_it_extends_unless_it_overrides_them(write):
    stone = read_theme("stone")
    mine = read_theme(write("mine", 'extends = "stone"\nfloor = "#ff0000"\nrat = false'))
    assert mine == replace(stone, floor=((1, 0, 0),), props={**stone.props, "rat": None})
    assert read_theme(write("mine", 'extends = "stone"\nrat = true')).prop("rat") == "rat"


def test_paths_count_from_each_files_own_folder(write, tmp_path):
    write("base/theme", 'wall = "wall.png"')
    theme = read_theme(write("mine", 'extends = "base/theme.toml"\nfloor = "floor.png"'))
    assert theme.surfaces[:2] == ((tmp_path / "base/wall.png",), (tmp_path / "floor.png",))


def test_an_inherited_repeat_goes_with_its_image(write):
    write("base", "wall_repeat = 2\nfloor_repeat = 3\nceiling_repeat = 4")
    mine = write("mine", 'extends = "base.toml"\nwall = "rock"\nfloor = "dirt"\nfloor_repeat = 5')
    assert read_theme(mine).repeats == ((1, 1), (5, 5), (4, 4))


def test_a_lists_keys_apply_over_each_theme_as_do_those_that_extend_it(write):
    write("list", 'themes = ["stone", "neon"]\ngloss = 0.125')
    themes = read_themes(write("mine", 'extends = "list.toml"\nglow = 0.25'), 1)
    assert len(themes) == 2
    for name in ("stone", "neon"):
        assert replace(read_theme(name), gloss=0.125, glow=0.25) in themes


def test_the_seed_shuffles_a_list_and_no_entry_comes_twice_running(write):
    write("inner", 'themes = ["neon", "fractal", "backrooms"]')
    outer = write("outer", 'themes = ["inner.toml", "stone", "inner.toml", "classic"]')
    orders = [tuple(theme.wall for theme in read_themes(outer, seed)) for seed in range(20)]
    assert len(set(orders)) > 8
    assert orders[3] == tuple(theme.wall for theme in read_themes(outer, 3))
    for order in orders:
        is_inner = [wall not in (("stone",), ("brick",)) for wall in order]
        assert all(is_inner[at] != is_inner[at - 1] for at in range(len(order)))
        assert len(set(order)) == 5


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('extends = "mine.toml"', "itself, as in mine.toml -> mine.toml"),
        ('themes = ["stone", "sub/back.toml"]', "mine.toml -> back.toml -> mine.toml"),
        ('extends = "deep1.toml"', "8 files deep"),
        ('themes = ["wide1.toml", "stone"]', "the most is 1024"),
        ('extends = "gone.toml"', "gone.toml"),
        ('extends = "stoen"', "Did you mean stone"),
        ('extends = "stone"\nthemes = ["neon"]', "not both"),
        ('themes = ["neon", "neon", "stone"]', "neon may be at most half"),
        ("themes = []", "1 to 16"),
    ],
)
def test_a_bad_chain_of_files_names_its_fault(write, text, cause):
    write("sub/back", 'extends = "../mine.toml"')
    for number in range(1, 9):
        write(f"deep{number}", f'extends = "deep{number + 1}.toml"')
    for number in range(1, 5):
        inner = f"wide{number + 1}.toml" if number < 4 else "classic"
        write(f"wide{number}", f"themes = {[inner, 'neon', 'stone'] * 2}")
    with pytest.raises(BadInputError, match=re.escape(cause)):
        read_theme(write("mine", text))


def test_of_any_twelve_surprises_all_eight_worlds_and_three_seasons_are_seen():
    for seed in range(40):
        themes = read_themes("surprise", seed)
        worlds = ["garden" if theme.sky else theme.wall for theme in themes] * 2
        for first in range(len(themes)):
            twelve = (themes * 2)[first : first + 12]
            assert worlds[first] != worlds[first + 1]
            assert len(set(worlds[first : first + 12])) == 8
            assert len({theme.wall + theme.floor for theme in twelve if theme.sky}) >= 3


@pytest.mark.parametrize(("sky", "height"), [("false", 0.9), ("true", 1.4)])
def test_a_lantern_stays_below_a_ceiling(write, sky, height):
    mine = write("mine", f'sky = {sky}\nlantern = "smiley"\nlantern_height = 1.4')
    assert read_theme(mine).lantern_height == height


BAD_VALUES = {
    "wall": ('"#fc0"', '"#ffe8c0"'),
    "floor": (str(["wood"] * 5), "1 to 4"),
    "ceiling": ("[]", "1 to 4"),
    "verge": ("true", "or false"),
    "wall_height": ("0.5", "0.7 to 1.5"),
    "wall_thickness": ("0.3", "0.0 to 0.2"),
    "landmarks": ('"no such shape"', "a built-in name or a file"),
    "paintings": ("[3]", "0 to 32"),
    "painting_share": ("nan", "0.0 to 1.0"),
    "sky": ('"blue"', "true or false"),
    "clouds": ("-1", "0.0 to 1.0"),
    "haze": ("inf", "0.0 to 1.0"),
    "land_colour": ('"green"', '"#ffe8c0"'),
    "trees": ('"baobab"', "0 to 8"),
    "falling": ("true", "or false"),
    "falling_amount": ("2", "0.0 to 1.0"),
    "sights": ('["dragon"]', "one of"),
    "lantern": ("[1]", "or false"),
    "lantern_colour": ("[1, 1, 1]", '"#ffe8c0"'),
    "lantern_height": ("2", "0.1 to 1.4"),
    "lantern_spacing": ("2.5", "whole number from 1 to 50"),
    "lantern_strength": ("0", "0.1 to 4.0"),
    "flicker": ("true", "0.0 to 1.0"),
    "spotlight": ("5", "0.0 to 4.0"),
    "ambient_colour": ("0", '"#ffe8c0"'),
    "lamp": ("true", "or false"),
}


@pytest.mark.parametrize("key", BAD_VALUES)
def test_a_bad_value_is_named_briefly_with_its_range(write, key):
    value, wanted = BAD_VALUES[key]
    with pytest.raises(BadInputError) as caught:
        read_theme(write("mine", f"{key} = {value}"))
    message = str(caught.value).partition("mine.toml: ")[2]
    assert message.startswith(f"{key} must be ")
    assert wanted in message
    assert len(message) < 300


def test_every_field_of_a_theme_is_a_key_and_every_key_is_in_the_manual():
    assert set(Theme.__struct_fields__) - set(_KINDS) == {"props"}
    page = (Path(__file__).parents[2] / "docs" / "themes.md").read_text(encoding="utf-8")
    rows = [line.split("|")[1] for line in page.splitlines() if line.startswith("| `")]
    assert set(_KINDS) <= set(re.findall(r"`(\w+)`", "".join(rows)))
