"""Saving a picture or a clip from the control panel."""

import pytest
from PIL import Image

from tests.rigs.pictures import difference, shows_maze
from tests.rigs.processes import children_running
from tests.rigs.waiting import wait_for
from tests.ui.user_input import keys, typing


def opened(panel, kind="", length=""):
    panel.press("export")
    panel.do(keys(*["down"] * ["", "jpg", "mp4", "gif"].index(kind)))
    if length:
        panel.do(keys("alt+l", "control+a") + typing(length))
    return panel


def message_after_saving(panel):
    panel.press("Save")
    return wait_for(lambda: panel.is_settled() and panel.dialog.modal.message, "the export", 120)


def test_the_picture_is_what_the_monitor_shows_though_no_seed_was_set(visit, home):
    panel = visit("size = '200x200'\nwall_texture = 'rock'")
    panel.dialog.update([], 3.3)
    opened(panel).dialog.update([], 5)  # It stands still meanwhile.
    shown = panel.picture().crop((48, 62, 508, 407))
    message = message_after_saving(panel)
    [file] = (home / "Pictures").iterdir()
    assert message == f"Saved as {file}"
    with Image.open(file) as saved:
        middle = saved.crop((240, 0, 1680, 1080))
        assert difference(middle.resize((23, 17), 4), shown.resize((23, 17), 4)) < 0.1


def test_a_clip_opens_on_standing_walls(visit, home):
    panel = visit()
    panel.enter("size", "5x5")  # A new maze begins, with its walls down.
    assert panel.preview.walk.scene().height == 0
    panel.do(keys("control+shift+tab"))
    message_after_saving(opened(panel, "gif", "0,5"))
    [file] = (home / "Pictures").iterdir()
    with Image.open(file) as clip:
        assert clip.n_frames == 10 and shows_maze(clip.convert("RGB"))


def test_cancel_ends_the_work_and_leaves_no_file(visit, home):
    panel = opened(visit(), "mp4", "600")
    panel.press("Save")
    wait_for(lambda: panel.dialog.export_window.export.progress, "the first frames")
    panel.press("cancel saving")
    assert not children_running("win95maze.apps.panel.exporter")
    assert not list((home / "Pictures").iterdir()) and not panel.dialog.finished


@pytest.mark.parametrize(
    ("key", "text", "cause"),
    [("alt+l", "long", "Length must be a number"), ("alt+f", "/proc/a", "Can't write /proc/a")],
)
def test_what_cannot_be_saved_says_why(visit, key, text, cause):
    panel = opened(visit(), "gif")
    panel.do(keys(key, "control+a") + typing(text))
    assert cause in message_after_saving(panel)
