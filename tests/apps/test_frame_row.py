"""The photo frame's part of the control panel."""

import tomllib
from pathlib import Path

from tests.media.photos.test_loader import album
from tests.rigs.processes import children_running
from tests.rigs.waiting import wait_for
from win95maze.media.photos.hidden import hidden_photos, hide


def test_the_hidden_list_is_cleared_only_after_a_yes(visit, tmp_path):
    hide(album(tmp_path / "photos", [1]) / "1.png")
    panel = visit()
    panel.go_to("exclude")
    for answer, left in (("No", 1), ("Yes", 0)):
        panel.press("Show Them Again")
        panel.press(f"answer {answer}")
        assert len(hidden_photos()) == left
    assert "Show Them Again" not in panel.gui.places


def test_patterns_and_seconds_are_saved_and_the_count_leaves_those_photos_out(visit, tmp_path):
    album(album(tmp_path / "photos", [1, 2]) / "Old; bad", [3])
    panel = visit()
    panel.enter("pictures", tmp_path / "photos")
    panel.enter("exclude", '2.*; "old; bad"')
    panel.enter("photo_seconds", 30)
    row = panel.dialog.option_pages.photo_row
    wait_for(lambda: panel.is_settled() and row.count and row.count.finished, "the count")
    assert (row.count.photos, row.count.reasons()) == (1, ["2 excluded files or folders"])
    panel.press("OK")
    assert (panel.saved()["exclude"], panel.saved()["photo_seconds"]) == (["2.*", "old; bad"], 30)


def test_the_button_starts_a_frame_with_the_unsaved_settings(visit, xvfb, monkeypatch):
    panel = visit()
    panel.enter("night", "22:00-07:00")
    panel.go_to("exclude")
    monkeypatch.setenv("DISPLAY", xvfb.name)
    panel.press("Start Photo Frame")
    xvfb.window()
    [frame] = children_running("frame")
    assert tomllib.loads(Path(frame.cmdline()[-1]).read_text())["night"] == "22:00-07:00"
    xvfb.xdotool("key", "Escape")
    wait_for(lambda: panel.is_settled() and not frame.is_running(), "the frame to end")
    assert not panel.dialog.modal.is_open
