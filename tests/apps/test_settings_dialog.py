"""The dialog and its preview, on real GL with no window."""

import os
import threading

import pytest
from PIL import Image

from tests.rigs.pictures import difference, share_of, shows_maze
from tests.rigs.waiting import wait_for
from tests.ui.user_input import PRESS, RELEASE, keys, pointing, typing
from win95maze.apps.panel import preview_loader
from win95maze.apps.panel.dialog import WINDOW_SIZE
from win95maze.apps.panel.help import help_for
from win95maze.desktop.display.input import Dropped, Key
from win95maze.media import mazefiles
from win95maze.settings.kinds import Folders, Location
from win95maze.settings.schema import OPTIONS, Settings
from win95maze.ui.rect import Rect

GREEN, MAROON = (0, 255, 0), (128, 0, 0)
TETRAHEDRON = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"


def each_page(dialog):
    """Turn to each page in turn, and on the last to each game."""
    for _ in {"the first page", *(option.group for option in OPTIONS.values())}:
        yield
        for _ in range(3 * ("game" in dialog.gui.places)):
            dialog.gui.focus = "game"
            dialog.do(keys("down"))
            yield
        dialog.do(keys("control+tab"))


@pytest.fixture
def crowded(visit, tmp_path):
    """A panel that shows the controls which are usually hidden."""
    (tmp_path / "maze.txt").write_text("#######\n#S   E#\n#######\n")
    (tmp_path / "photos").mkdir()
    Image.new("RGB", (8, 8), GREEN).save(tmp_path / "photos" / "green.png")
    return visit("maze = 'maze.txt'\nnight = '22-7'\npictures = 'photos'")


def test_tab_reaches_every_option_that_applies_and_each_control_has_help(visit, crowded):
    plain, full = set(), set()
    for dialog, reached in ((visit(), plain), (crowded, full)):
        for _ in each_page(dialog):
            for _ in dialog.gui.places:
                dialog.dialog.update(keys("tab"), 0)
                reached.add(dialog.gui.focus)
    assert plain | full >= {*OPTIONS, "scenes", "switch", "export", "OK", "Cancel", "Defaults"}
    assert [control for control in plain | full if not help_for(control)] == []
    assert (full - plain) & {*OPTIONS} == {"format", "wall_symbol", "hour", "night_brightness"}
    assert plain - full == {"size", "generator", "ends"}


def test_every_control_has_an_access_key(crowded):
    crowded.enter("speed", 2)
    for _ in each_page(crowded):
        gui = crowded.gui
        wanting = {name for name in gui.places if name != "tabs" and not name.endswith(" slider")}
        assert {control.name for control in gui.access_keys.values()} == wanting
        assert all(key in control.label.lower() for key, control in gui.access_keys.items())


def test_alt_presses_a_button_or_a_box_and_goes_to_a_field_but_altgr_does_not(visit):
    dialog = visit()
    dialog.go_to("walker")
    dialog.do(keys("escape"))
    letters = {control.name: key for key, control in dialog.gui.access_keys.items()}
    dialog.do(keys(f"alt+{letters['map']}", f"alt+{letters['speed']}") + typing("0,5"))
    dialog.do([Key("right_alt", True), *keys("a"), Key("right_alt", False)])
    assert dialog.written() == {"seed": 3}
    dialog.do(keys("alt+a"))
    assert dialog.written() == {"seed": 3, "map": True, "speed": 0.5}


def test_apply_saves_and_stays_and_cancel_then_forgets_only_what_came_later(visit):
    dialog = visit()
    assert "Apply" not in dialog.gui.places
    for rats, written in (("7", {"rats": 7}), ("", {})):
        dialog.enter("rats", rats)
        dialog.press("Apply")
        dialog.do([])
        assert dialog.written() == {"seed": 3} | written
        assert "Apply" not in dialog.gui.places and not dialog.dialog.finished
    dialog.enter("rats", 9)
    dialog.press("Cancel")
    assert dialog.saved() == {"seed": 3}


def test_the_look_changes_and_the_walk_goes_on(visit, tmp_path):
    Image.new("RGB", (8, 8), GREEN).save(tmp_path / "green.png")
    dialog = visit()
    pose, classic = dialog.preview.walk.scene().pose, dialog.view()
    assert shows_maze(classic)
    dialog.enter("wall_texture", tmp_path / "green.png")
    assert share_of(dialog.view(), GREEN) > 0.2
    dialog.enter("wall_texture", "")
    assert difference(dialog.view(), classic) == 0
    for change in (
        lambda: dialog.enter("theme", "stone"),
        lambda: dialog.choose("lighting", "m"),
        lambda: dialog.go_to("retro"),
        lambda: dialog.go_to("map"),
    ):
        before = dialog.view()
        change()
        assert difference(dialog.view(), before) > 0.002
        assert dialog.preview.walk.scene().pose == pose
    dialog.press("OK")
    expected = {"seed": 3, "theme": "stone", "lighting": "modern", "retro": True, "map": True}
    assert dialog.saved() == expected


def test_photos_and_models_show_without_a_restart(visit, tmp_path):
    (tmp_path / "photos").mkdir()
    Image.new("RGB", (64, 48), GREEN).save(tmp_path / "photos" / "green.png")
    (tmp_path / "model.obj").write_text(TETRAHEDRON)
    dialog = visit("seed = 3\nsolids = 144")
    pose, before = dialog.preview.walk.scene().pose, dialog.view()
    dialog.enter("solid_model", tmp_path / "model.obj")
    assert difference(dialog.view(), before) > 0.002
    dialog.enter("pictures", tmp_path / "photos")
    assert dialog.preview.walk.scene().pose == pose
    wait_for(lambda: dialog.dialog.update([], 0.25) or share_of(dialog.view(), GREEN), "a photo")


def test_the_maze_follows_its_size_its_file_and_a_preset(visit, tmp_path):
    (tmp_path / "maze.txt").write_text("#######\n#S   E#\n#######\n")
    dialog = visit()
    dialog.enter("size", "5x4")
    assert dialog.preview.walk.scene().maze.width == 5
    dialog.enter("maze", tmp_path / "maze.txt")
    assert dialog.preview.walk.scene().maze.width == 7
    dialog.choose("preset", "a")
    assert dialog.preview.shown.retro


def test_a_maze_file_is_read_again_only_if_it_has_changed(visit, tmp_path, monkeypatch):
    path, reads, read = tmp_path / "maze.txt", [], mazefiles.read_maze
    monkeypatch.setattr(mazefiles, "read_maze", lambda *given: reads.append(1) or read(*given))
    path.write_text("#######\n#S   E#\n#######\n")
    dialog = visit()
    for name, value in (("maze", path), ("seed", 8), ("rats", 2)):
        dialog.enter(name, value)
    dialog.choose("walker", "f")
    assert len(reads) == 1
    path.write_text("######\n#S  E#\n######\n")
    dialog.enter("seed", 9)
    assert dialog.preview.walk.scene().maze.width == 6


@pytest.mark.parametrize("size", [WINDOW_SIZE, (1400, 700)])
def test_the_dialog_hides_none_of_the_preview(visit, tmp_path, size):
    Image.new("RGB", (8, 8), GREEN).save(tmp_path / "green.png")
    surfaces = (f"{name}_texture = 'green.png'\n" for name in ("wall", "floor", "ceiling"))
    dialog = visit("".join(surfaces) + "seed = 3\nrats = 0\nsolids = 0\n", size)
    picture = dialog.picture()
    assert share_of(picture.crop((26, 26, size[0] - 430, size[1] - 26)), GREEN) > 0.65
    assert share_of(picture.crop((size[0] - 430, 0, *size)), GREEN) == 0


def test_a_huge_maze_is_previewed_by_a_part_and_saved_whole(visit):
    dialog = visit()
    dialog.enter("size", "2048x2048")
    assert dialog.preview.walk.scene().maze.width == 64
    dialog.do(keys("enter"))
    assert dialog.saved()["size"] == "2048x2048"


def test_a_slow_file_holds_up_neither_typing_nor_cancel(visit, monkeypatch):
    dialog, loads, disk = visit(), [], threading.Event()
    load_look = preview_loader.load_look
    monkeypatch.setattr(
        preview_loader, "load_look", lambda s: loads.append(s) or (disk.wait() and load_look(s))
    )
    dialog.go_to("theme")
    for letter in "neon":
        dialog.dialog.update(typing(letter), 0.1)
    dialog.dialog.update([], 0.3)
    assert [settings.theme for settings in wait_for(lambda: loads)] == ["neon"]
    dialog.dialog.update(keys("tab", "tab", "down", "escape"), 0.1)
    assert dialog.draft.settings.lighting == "modern"
    assert shows_maze(dialog.view())
    assert dialog.saved() == {"seed": 3}
    disk.set()


def test_a_bad_value_shows_and_ok_leads_back_to_it(visit):
    dialog = visit()
    dialog.enter("size", "1x1")
    field = dialog.gui.places["size"]
    assert share_of(dialog.picture().crop((field.x, field.bottom, 940, field.bottom + 20)), MAROON)
    dialog.do(keys("tab"))
    assert share_of(dialog.picture().crop((560, 330, 940, 410)), MAROON)
    dialog.do(keys("control+tab", "enter"))
    assert "from 2 to 2048" in dialog.dialog.modal.message
    assert not dialog.dialog.finished
    dialog.do(keys("space") + typing("9") + keys("enter"))
    assert dialog.saved() == {"seed": 3, "size": "9x9"}


def test_every_bad_file_is_blamed_on_its_option_and_not_saved(visit, tmp_path):
    (tmp_path / "junk.obj").write_text("neither one thing nor another")
    os.mkfifo(tmp_path / "pipe")
    dialog = visit()
    for name in (
        name for name, option in OPTIONS.items() if isinstance(option.kind, Location | Folders)
    ):
        for file in ("junk.obj", "absent", "pipe"):
            dialog.enter(name, tmp_path / file)
            assert list(dialog.dialog.errors) == [name]
        dialog.do(keys("enter"))
        assert (dialog.dialog.finished, dialog.dialog.modal.message[-4:]) == (False, "pipe")
        dialog.do(keys("escape"))
        dialog.press("Defaults")
    assert dialog.preview.shown == Settings()
    assert dialog.path.read_text() == "seed = 3\n"


def test_a_failed_save_is_shown_and_can_be_tried_again(visit):
    dialog = visit("size = 9x9\n")
    assert 'size = "9x9"' in dialog.dialog.modal.message
    dialog.do(keys("enter"))
    dialog.enter("rats", 7)
    dialog.press("OK")
    assert "not saved" in dialog.dialog.modal.message
    assert dialog.path.read_text() == "size = 9x9\n"
    dialog.path.write_text('size = "9x9"\n')
    dialog.do(keys("enter", "enter"))
    assert dialog.saved() == {"size": "9x9", "rats": 7}


def test_a_folder_that_cannot_be_made_is_shown_too(visit):
    dialog = visit()
    dialog.draft.path = dialog.path / "under a file" / "config.toml"
    dialog.enter("rats", 7)
    dialog.press("OK")
    assert "can't write" in dialog.dialog.modal.message
    assert (dialog.dialog.finished, dialog.draft.settings.rats) == (False, 7)


def test_browsing_for_a_file_and_a_folder(visit, home):
    (home / "Pictures" / "Été").mkdir(parents=True)
    (home / "Art").mkdir()
    (home / "loop").symlink_to("loop")
    (home / os.fsdecode(b"caf\xe9")).touch()
    for number in range(40):
        Image.new("RGB", (4, 4), GREEN).save(home / "Pictures" / "Été" / f"{number:02}.png")
    dialog = visit()
    dialog.go_to("wall_texture")
    dialog.press("wall_texture browse")
    dialog.picture()
    dialog.do(keys("down", "enter", "end", "enter"))
    assert dialog.gui.focus == "wall_texture browse"
    dialog.go_to("pictures")
    dialog.press("pictures browse")
    dialog.do(keys("tab") + typing("~/Pictures/Été") + keys("enter"))
    dialog.press("Up")
    dialog.press("Use Folder")
    dialog.go_to("floor_texture")
    dialog.press("floor_texture browse")
    dialog.do(keys("down", "escape", "shift+tab", "enter"))
    folder = home / "Pictures" / "Été"
    expected = {"seed": 3, "wall_texture": str(folder / "39.png"), "pictures": str(folder)}
    assert dialog.saved() == expected


def test_photo_folders_are_added_counted_and_offered_a_tour(visit, tmp_path):
    folders = [tmp_path / name for name in ("first", 'a "b"; c', "dropped")]
    for folder in folders:
        (folder / "#recycle").mkdir(parents=True)
        Image.new("RGB", (8, 8), GREEN).save(folder / "green.png")
    dialog = visit()
    dialog.enter("pictures", folders[0])
    dialog.do([Dropped(tuple(map(str, folders[1:])))])
    row = dialog.dialog.option_pages.photo_row
    wait_for(lambda: dialog.do([]) or (row.count and row.count.finished), "the count")
    assert "3 photos found, 3 skipped: 3 recycle bins" in row.help_for("pictures")[1]
    dialog.press("pictures gallery")
    dialog.press("OK")
    assert dialog.saved() == {"seed": 3, "preset": "gallery", "pictures": list(map(str, folders))}


def test_the_dialog_can_be_dragged_but_not_off_the_screen(visit):
    dialog = visit()
    gui, before = dialog.gui, dialog.gui.places["OK"]
    title = Rect(700, 30, 10, 10)
    dialog.do(pointing(gui, title) + PRESS + pointing(gui, title.moved(-300, -500)) + RELEASE)
    assert gui.places["OK"] == before.moved(-300, -24)


@pytest.mark.parametrize("size", [(400, 300), (1, 1)])
def test_a_small_window_still_works(visit, size):
    dialog = visit(size=size)
    dialog.picture()
    assert size == (1, 1) or dialog.gui.area.holds(
        dialog.gui.places["Cancel"].right, dialog.gui.places["OK"].bottom
    )
    dialog.do(keys("right", "tab", "down", "enter"))
    assert dialog.saved() == {"seed": 3, "preset": "1995"}
