"""Choosing a whole scene by its picture, on the panel's first page."""

from pathlib import Path

import pytest
from PIL import Image

from tests.rigs.pictures import difference, share_of
from tests.rigs.waiting import wait_for
from tests.ui.user_input import keys
from win95maze.apps.panel.scene_choices import BUILT_IN, choose
from win95maze.base.folders import data_folder
from win95maze.settings.draft import Draft
from win95maze.settings.load import combine, file_values

GREEN = (0, 255, 0)
SAVED = {
    "Classic": {},
    "1995": {"preset": "1995"},
    "Garden": {"preset": "garden"},
    "Dungeon": {"preset": "dungeon"},
    "Neon": {"theme": "neon", "lighting": "modern"},
    "Backrooms": {"theme": "backrooms", "lighting": "modern"},
    "Surprise me": {"preset": "surprise"},
    "My photos": {"preset": "gallery"},
}
SCENES = {scene.label: scene for scene in BUILT_IN}


def chosen_over(tmp_path, text, *labels):
    """What the file means after each scene has been chosen and saved, in a panel of its own."""
    (path := tmp_path / "config.toml").write_text(text)
    for label in labels:
        choose(draft := Draft(path, {}), SCENES[label])
        draft.save()
        marked = [scene.label for scene in BUILT_IN if scene.matches(Draft(path, {}).settings)]
        assert marked == [label]
    return combine(file_values(path))


@pytest.mark.parametrize("before", SAVED)
def test_a_scene_is_the_same_whatever_came_before(tmp_path, home, before):
    (home / "Pictures").mkdir()
    for label, saved in SAVED.items():
        photos = {"pictures": (home / "Pictures",)} if label == "My photos" else {}
        assert chosen_over(tmp_path, "", before, label) == combine(saved | photos)


def test_a_scene_unmasks_its_look_and_leaves_the_users_other_choices(tmp_path):
    mine = "wall_texture = 'rock'\nretro = true\nspeed = 2\nmap = true\npictures = '/photos'\n"
    kept = {"speed": 2, "map": True, "pictures": (Path("/photos"),)}
    assert chosen_over(tmp_path, mine, "My photos", "Neon") == combine(kept | SAVED["Neon"])
    assert chosen_over(tmp_path, "preset = 'calm'", "Neon") == combine(
        {"preset": "calm"} | SAVED["Neon"]
    )


def test_each_scene_has_its_own_picture_and_a_click_or_the_arrows_choose_it(visit):
    panel = visit()
    picture = panel.picture()
    cells = panel.page.picker.cells.values()
    tiles = [picture.crop((cell.x + 4, cell.y + 4, cell.x + 70, cell.y + 50)) for cell in cells]
    assert min(difference(a, b) for a in tiles for b in tiles if a is not b) > 0.5
    panel.pick("1995")
    assert panel.preview.shown.retro
    panel.do(keys("down", "left"))
    panel.press("modern")
    panel.press("OK")
    assert panel.saved() == {"seed": 3, "theme": "neon"}


def test_my_photos_asks_where_they_are_if_there_is_no_pictures_folder(visit, home):
    (home / "Album").mkdir()
    Image.new("RGB", (8, 8), GREEN).save(home / "Album" / "green.png")
    panel = visit()
    panel.pick("My photos")
    panel.do(keys("down"))
    panel.press("Use Folder")
    panel.press("OK")
    assert panel.saved() == {"seed": 3, "preset": "gallery", "pictures": str(home / "Album")}


def test_the_users_own_themes_are_scenes_too_however_many(visit):
    (themes := data_folder() / "themes").mkdir(parents=True)
    (themes / "broken.toml").write_text("wall = ")
    for name in "cdefghi":
        (themes / name).mkdir()
        (themes / name / "theme.toml").write_text("wall = '#00ff00'\nglow = 0")
    panel = visit()
    picker = panel.page.picker
    while missing := picker.missing:  # They are drawn at a low priority, so each may take long.
        wait_for(lambda n=missing: panel.is_settled() and picker.missing < n, "the next picture")
    panel.pick("broken")
    assert "not valid TOML" in panel.dialog.errors["theme"]
    panel.do(keys("down", "right"))
    cell = picker.cells[picker.chosen(panel.draft.settings)]
    assert share_of(panel.picture().crop((cell.x, cell.y, cell.right, cell.bottom)), GREEN)
    panel.press("OK")
    assert panel.saved()["theme"] == str(themes / "g" / "theme.toml")
