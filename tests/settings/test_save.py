import tomllib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from win95maze.base.errors import BadInputError
from win95maze.settings.draft import Draft
from win95maze.settings.load import combine, file_values

MINE = """\
# My maze
Speed = 2  # brisk
wall-texture = 'art/wall.png'
from_the_future = [1, 2]  # not ours
roll = true

# About the plug-in
[plugin]
speed = "its own"
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "config.toml"


def edit(path, flags=None, **texts):
    draft = Draft(path, flags or {})
    for name, text in texts.items():
        draft.edit(name, text)
    draft.save()
    return draft


def table(path):
    return tomllib.loads(path.read_text(encoding="utf-8"))


def test_only_what_was_changed_changes(path):
    path.write_text(MINE)
    edit(path, speed="3", size="20x10", wall_texture="stone")
    assert path.read_text() == (
        MINE.replace("Speed = 2", "Speed = 3.0")
        .replace("'art/wall.png'", '"stone"')
        .replace("roll = true\n", 'roll = true\nsize = "20x10"\n')
    )


def test_with_no_change_the_file_is_not_touched(path):
    path.write_bytes(MINE.encode("utf-16"))
    edit(path)
    assert path.read_bytes() == MINE.encode("utf-16")


def test_defaults_takes_options_out_and_leaves_their_comments(path):
    path.write_text(MINE)
    draft = Draft(path, {})
    draft.restore_defaults()
    draft.save()
    assert path.read_text() == MINE.replace("Speed = 2  ", "").replace(
        "wall-texture = 'art/wall.png'\n", ""
    )


def test_a_new_file_has_only_what_differs_from_the_preset(tmp_path):
    path = tmp_path / "new folder" / "config.toml"
    edit(path, preset="1995", speed="2", generator="backtracker")
    assert table(path) == {"preset": "1995", "speed": 2, "generator": "backtracker"}


def test_a_presets_value_can_be_taken_away(path):
    edit(path, preset="1995", rats="")
    assert table(path) == {"preset": "1995", "rats": ""}
    assert combine(file_values(path)).rats is None


def test_a_preset_replaces_options_and_leaving_it_brings_them_back(path):
    path.write_text("speed = 3\n")
    draft = Draft(path, {})
    for preset, speed in [("1995", 1.1), ("calm", 0.5), ("none", 3)]:
        draft.edit("preset", preset)
        assert (draft.settings.speed, draft.settings.retro) == (speed, preset == "1995")
    edit(path, preset="calm")
    assert table(path) == {"preset": "calm"}


def test_flags_are_saved_with_absolute_paths(path):
    edit(path, {"pictures": (Path("photos"),), "preset": "calm"})
    assert table(path) == {"pictures": str(Path("photos").absolute()), "preset": "calm"}


def test_every_spelling_of_a_key_follows(path):
    path.write_text("mouse-look = true\nMouse_Look = true\nrats = 1\nRATS = 2")
    edit(path, mouse_look="false", rats="5")
    assert table(path) == {"rats": 5, "RATS": 5}


def test_a_link_stays_a_link_and_windows_line_ends_stay(path, tmp_path):
    real = tmp_path / "dotfile"
    real.write_bytes(b"# Mine\r\nspeed = 2\r\n")
    real.chmod(0o600)
    path.symlink_to(real)
    edit(path, map="true")
    assert path.is_symlink()
    assert real.read_bytes() == b"# Mine\r\nspeed = 2\r\nmap = true\r\n"
    assert real.stat().st_mode & 0o777 == 0o600


def test_a_broken_file_is_left_alone_until_it_is_mended(path):
    path.write_text("speed = 2\nsize = 9x9\n")
    draft = Draft(path, {})
    assert 'size = "9x9"' in draft.file_error
    draft.edit("map", "true")
    with pytest.raises(BadInputError, match="line 2"):
        draft.save()
    assert path.read_text() == "speed = 2\nsize = 9x9\n"
    path.write_text('speed = 2\nsize = "9x9"\n')
    draft.save()
    assert table(path) == {"speed": 2, "size": "9x9", "map": True}


def test_a_bad_value_in_the_file_shows_and_must_be_mended(path):
    path.write_text("speed = 99\n")
    draft = Draft(path, {})
    assert draft.texts["speed"] == "99"
    with pytest.raises(BadInputError, match=r"Speed must be a number from 0\.1 to 10"):
        draft.save()
    draft.edit("speed", "1")
    draft.save()
    assert table(path) == {}


def test_a_name_that_toml_cannot_hold_is_refused(path):
    path.write_text(MINE)
    with pytest.raises(BadInputError, match="Rename it"):
        edit(path, pictures="/photos/caf\udce9")
    assert path.read_text() == MINE


EDITS = st.one_of(
    st.tuples(st.just("preset"), st.sampled_from(["none", "1995", "calm"])),
    st.tuples(st.sampled_from(["speed", "size"]), st.sampled_from(["2", "3", "10"])),
    st.tuples(st.just("speed"), st.sampled_from(["1", "0.5", "1.1"])),
    st.tuples(st.just("rats"), st.sampled_from(["", "0", "1"])),
    st.tuples(st.sampled_from(["roll", "retro", "ease"]), st.sampled_from(["true", "false"])),
    st.tuples(st.just("pictures"), st.text("a é'\"\\#=[n\t").map("/{}x".format)),
)


@given(st.lists(st.lists(EDITS, max_size=5), max_size=4))
def test_the_file_always_means_what_the_dialog_showed(tmp_path_factory, visits):
    path = tmp_path_factory.mktemp("visits") / "config.toml"
    path.write_text(MINE)
    for edits in visits:
        draft = Draft(path, {})
        for name, text in edits:
            draft.edit(name, text)
        draft.save()
        assert combine(file_values(path)) == draft.settings
        assert table(path)["plugin"] == {"speed": "its own"}
        assert all(f"#{words}" in path.read_text() for words in (" brisk", " not ours", " My maze"))
