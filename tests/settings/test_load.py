import argparse
import json
from pathlib import Path

import pytest

from win95maze.base.errors import BadInputError
from win95maze.base.folders import config_file, data_folder
from win95maze.settings.kinds import (
    Choice,
    Folders,
    Location,
    Number,
    Patterns,
    Size,
    Switch,
    Symbols,
    TimeOfDay,
    TimeRange,
)
from win95maze.settings.load import add_settings, load_settings, parse_value
from win95maze.settings.schema import OPTIONS, PRESETS, Settings, flag_of, spell


def load(*words, file=None, **options):
    if file is not None:
        config_file().parent.mkdir(parents=True, exist_ok=True)
        config_file().write_text(file, encoding="utf-8")
    parser = argparse.ArgumentParser()
    add_settings(parser)
    return load_settings(parser.parse_args(words), **options)


def bad_values(kind):
    match kind:
        case Switch():
            return ["perhaps", 2, [True]]
        case Choice():
            return ["nonsense", True, ["left"]]
        case Number(least, most):
            fraction = [least + 0.5] if kind.whole else []
            return [least - 1, most + 1, "nan", "inf", "many", True, [1], *fraction]
        case Size(least, most):
            return [f"{least - 1}x{least}", f"{least}x{most + 1}", "3x", "3x3x3", "3.5x3", [], True]
        case Location():
            return ["a\0b", 5, True, *(["misspelt"] if len(kind.names) > 1 else [])]
        case Folders():
            return ["a\0b", 5, True, ["here", 5], [""], [["nested"]]]
        case Patterns():
            return ["a\0b", True, 1.5, [""], [["nested"]]]
        case Symbols():
            return [",", "1,,2", "a\nb", True, ["1"]]
        case TimeOfDay():
            return ["24:01", "25", "7:60", "7:5", "19.30", 19.5, "13pm", "0am", "noon", True]
        case TimeRange():
            return ["22:00", "22:00-22:00", "24:00-0:00", "22-25", "1-2-3", "22:00-", 22, True]


def good_values(kind):
    match kind:
        case Switch():
            return [True, False]
        case Choice(names):
            return names
        case Number(least, most):
            return [least, most]
        case Size(least, most):
            return [(least, most), (most, least)]
        case Location():
            return [*kind.names, Path("/my pictures/café").absolute()]
        case Folders():
            return [(Path("/my pictures/café").absolute(),)]
        case Patterns():
            return [("*.png",), ("Screen shots",)]
        case Symbols():
            return ["1", "X,█"]
        case TimeOfDay():
            return ["00:00", "19:30", "24:00"]
        case TimeRange():
            return ["22:00-07:00", "00:00-24:00"]


def test_with_no_flags_and_no_file_everything_is_the_default():
    assert load() == Settings()


@pytest.mark.parametrize("name", OPTIONS)
def test_each_option_is_a_flag_and_a_key(name):
    for value in good_values(OPTIONS[name].kind):
        if isinstance(value, bool):
            flag, written = flag_of(name if value else f"no_{name}"), value
        else:
            flag = f"{flag_of(name)}={spell(value)}"
            written = value if isinstance(value, int | float) else spell(value)
        assert getattr(load(flag, file=""), name) == value
        assert getattr(load(file=f"{name} = {json.dumps(written)}"), name) == value


@pytest.mark.parametrize("name", OPTIONS)
def test_a_bad_value_names_the_option_and_its_range(name):
    kind = OPTIONS[name].kind
    for value in bad_values(kind):
        with pytest.raises(BadInputError) as caught:
            load(file=f"{name} = {json.dumps(value)}")
        assert f"config.toml: {name} must be {kind.wanted}, not " in str(caught.value)
        if isinstance(value, str) and not isinstance(kind, Switch):
            with pytest.raises(BadInputError) as caught:
                load(f"{flag_of(name)}={value}", file="")
            assert f"{flag_of(name)} must be {kind.wanted}, not " in str(caught.value)


@pytest.mark.parametrize(
    ("words", "file", "said"),
    [
        (["--size", "1x5"], "", "--size must be WIDTHxHEIGHT, each from 2 to 2048, not '1x5'"),
        (["--speed", "-1"], "", "--speed must be a number from 0.1 to 10"),
        (["--walker", "up"], "", "--walker must be one of explore, wander"),
        ([], "rats = -1", "rats must be a whole number from 0 to 100000"),
        ([], "size = 9x9\n", "Mend the line 'size = 9x9'"),
        (["--config", "absent.toml"], "", "can't read absent.toml"),
    ],
)
def test_the_command_ends_with_status_2(win95maze, words, file, said):
    config_file().parent.mkdir(parents=True)
    config_file().write_text(file)
    assert said in win95maze("trace", "--seconds", 1, *words, status=2).stderr


@pytest.mark.parametrize(
    ("line", "value"),
    [
        ("hour = '7:05'", "07:05"),
        ("hour = 19:30:00", "19:30"),
        ("hour = 7", "07:00"),
        ("hour = '12:15 AM'", "00:15"),
        ("hour = '7pm'", "19:00"),
        ("night = '22:00 \N{EN DASH} 7:00'", "22:00-07:00"),
        ("night = '10pm to 7am'", "22:00-07:00"),
        ("night = [22:00:00, 07:00:00]", "22:00-07:00"),
    ],
)
def test_a_time_may_be_written_as_people_do(line, value):
    assert getattr(load(file=line), line.split()[0]) == value


def test_a_flag_can_undo_the_files_night():
    assert load("--night", "none", file="night = '22-7'").night is None


def test_defaults_and_presets_are_good_values():
    defaults = {name: getattr(Settings(), name) for name in OPTIONS}
    for values in (defaults, *(preset.options for preset in PRESETS.values())):
        for name, value in values.items():
            assert (
                parse_value(name, spell(value)) == value
                if value is not None
                else OPTIONS[name].unset
            )


def test_presets_keep_the_places_by_which_maze_codes_name_them():
    assert list(PRESETS)[:7] == ["none", "1995", "calm", "gallery", "garden", "dungeon", "surprise"]


def test_a_flag_beats_the_file():
    settings = load("--speed", "3", "--no-map", file="speed = 2\nmap = true\nrats = 7")
    assert (settings.speed, settings.map, settings.rats) == (3, False, 7)


def test_an_option_beats_the_preset_beside_it():
    for settings in (load("--preset=calm", "--speed=2"), load(file='speed = 2\npreset = "calm"')):
        assert (settings.speed, settings.roll) == (2, False)


def test_a_preset_flag_beats_the_files_options_and_replaces_its_preset():
    settings = load("--preset", "calm", file="preset = 1995\nspeed = 2\nmap = true")
    assert settings == Settings(preset="calm", map=True, **PRESETS["calm"].options)
    assert load("--preset", "none", file="preset = 1995") == Settings()


def test_config_names_another_file_whose_paths_start_beside_it(tmp_path, home):
    (tmp_path / "other.toml").write_text('Wall-Texture = "wall.png"\npictures = "~/photos"')
    settings = load("--config", str(tmp_path / "other.toml"), file="speed = 2")
    assert settings == Settings(wall_texture=tmp_path / "wall.png", pictures=(home / "photos",))


def test_photo_folders_add_up_and_flags_replace_the_files(home):
    listed = 'pictures = ["~/a", "~/b; c", "~/a"]'
    assert load(file=listed).pictures == (home / "a", home / "b; c")
    assert load("--pictures", "x", "--pictures=y").pictures == (Path("x"), Path("y"))
    assert load(file="pictures = []").pictures is None


def test_a_path_that_the_locale_cannot_spell_is_refused(win95maze, tmp_path, monkeypatch):
    for name, value in {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}.items():
        monkeypatch.setenv(name, value)
    (tmp_path / "other.toml").write_text('maze = "café.txt"', encoding="utf-8")
    assert "maze must be" in win95maze("maze", "--config", "other.toml", status=2).stderr


@pytest.mark.parametrize("size", ['"20x20"', '"20 X 20"', '"20×20"', "20", "[20, 20]"])
def test_a_size_may_be_written_in_several_ways(size):
    assert load(file=f"size = {size}").size == (20, 20)


def test_a_built_in_name_may_have_capitals_unless_a_file_is_called_that():
    assert load(file='theme = "Neon"').theme == "neon"
    config_file().with_name("Neon").touch()
    assert load().theme == config_file().with_name("Neon")


def test_unknown_keys_pass():
    assert load(file="later = 1\nspeed = 2\n[table]\nrats = 'x'") == Settings(speed=2)


def test_a_screensaver_keeps_what_is_good_and_reports_the_rest():
    faults = []
    assert load(file="speed = 99\nrats = 2", on_error=faults.append) == Settings(rats=2)
    assert load("--rats=4", file="speed = = 2", on_error=faults.append) == Settings(rats=4)
    assert ["speed must be" in str(fault) for fault in faults] == [True, False]


@pytest.mark.parametrize("line", ["speed = 0,5", "speed=0,5 # Slow", 'speed = "0,5"'])
def test_a_decimal_comma_is_a_point(line):
    assert load(file=line).speed == load("--speed", "0,5", file="").speed == 0.5


def test_a_comma_that_could_mark_thousands_is_refused():
    assert load("--speed", "1,250").speed == 1.25
    with pytest.raises(BadInputError, match="must be a number from"):
        load("--photo-seconds", "1,250")


def test_a_theme_may_be_a_folder_or_the_name_of_one_of_the_users_own(tmp_path, monkeypatch):
    themes = data_folder() / "themes"
    files = themes / "Beach/theme.toml", themes / "sea.toml", tmp_path / "near/theme.toml"
    for file in (*files, themes / "neon.toml"):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch()
    (tmp_path / "sea").mkdir()  # It holds no theme, so it is not meant.
    monkeypatch.chdir(tmp_path)
    assert (
        tuple(load("--theme", name).theme.absolute() for name in ("beach", "sea", "near")) == files
    )
    assert load(file="theme = 'Beach'").theme == files[0]
    assert load("--theme", "neon").theme == "neon"
