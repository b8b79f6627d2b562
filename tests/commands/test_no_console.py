"""Fatal errors in a program that has no standard error, as a Windows screensaver hasn't."""

import sys

import pytest

from win95maze import cli
from win95maze.base import log
from win95maze.base.errors import MachineError
from win95maze.commands import start
from win95maze.desktop.display import message_box


@pytest.fixture
def boxes_for(monkeypatch):
    """Run the command until it fails with an error, and return the message boxes that it showed."""

    def run(error, *words):
        def fail(_words):
            raise error

        boxes = []
        with monkeypatch.context() as patch:
            patch.setattr(start, "_run", fail)
            patch.setattr(message_box, "show_error", boxes.append)
            patch.setattr(sys, "stderr", None)
            assert cli.main(words) == 1
        return boxes

    return run


def test_the_panel_shows_its_error_every_time(boxes_for):
    for _ in range(2):
        assert boxes_for(MachineError("no OpenGL"), "/c") == ["No OpenGL"]
    assert [line.split("  ")[1] for line in log.recent()] == ["no OpenGL"]


def test_the_saver_shows_each_error_once(boxes_for):
    assert boxes_for(MachineError("no\nOpenGL"), "/s") == ["No\nOpenGL"]
    assert boxes_for(MachineError("no\nOpenGL"), "/s") == []
    assert boxes_for(OSError(28, "Disk full"), "/s") == ["Disk full"]


def test_the_little_preview_only_logs(boxes_for):
    assert boxes_for(MachineError("no OpenGL"), "/p", "1234") == []
    assert log.recent()[0].endswith("no OpenGL")


def test_a_bug_is_shown_with_its_place(boxes_for):
    (box,) = boxes_for(KeyError("rat"), "settings")
    assert "KeyError('rat') in test_no_console.py, line" in box
    assert "KeyError('rat')" in log.recent()[0]


def test_a_missing_cpp_runtime_has_its_remedy(boxes_for):
    (box,) = boxes_for(ImportError("DLL load failed while importing slimgui_ext: not found"), "/c")
    assert "MSVCP140.dll" in box
    assert "vc_redist.x64.exe" in box
