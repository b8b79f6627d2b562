"""What is asked of glfw and Cocoa on macOS, where the tests can't run. Both are stand-ins here."""

from unittest.mock import Mock

import pytest

from win95maze.desktop.display.monitors import Area, Monitor
from win95maze.desktop.display.systems import macos

SIDE = Monitor("side", Area(1512, 0, 1920, 1080))


@pytest.fixture
def glfw(monkeypatch):
    for name in ("glfw", "GlWindow"):
        monkeypatch.setattr(macos, name, Mock())
    monkeypatch.setattr(macos.ctypes, "CDLL", lambda _: Mock(sel_registerName=Mock(wraps=bytes)))
    return macos.glfw


def levels(system):
    sent = (call.args[1:] for call in system._objc.objc_msgSend.call_args_list)
    return [value for selector, value in sent if selector == b"setLevel:"]


def places(glfw):
    """Each with the monitor that glfw was given, whose mode it would set."""
    return [call.args[1:6] for call in glfw.set_window_monitor.call_args_list]


def test_a_cover_lies_above_the_menu_bar_and_takes_no_monitor(glfw):
    (system := macos.MacOS()).fullscreen_window(SIDE)
    assert places(glfw) == [(None, *SIDE.area)]
    assert levels(system) == [25]


def test_a_window_does_the_same_and_comes_back(glfw):
    system, window = macos.MacOS(), Mock()
    system.enter_fullscreen(window, SIDE)
    system.leave_fullscreen(window, Area(10, 20, 300, 200))
    assert places(glfw) == [(None, *SIDE.area), (None, 10, 20, 300, 200)]
    assert levels(system) == [25, 0]
    assert [call.args[2] for call in glfw.set_window_attrib.call_args_list] == [False, True]
