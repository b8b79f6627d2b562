"""What Windows, macOS and Wayland inherit for their monitors, with glfw's answers made up."""

import ctypes
from types import SimpleNamespace

import pytest

from win95maze.desktop.display.library import glfw
from win95maze.desktop.display.systems.system import WindowSystem, hertz_of


class _System(WindowSystem):
    name = "any"


@pytest.fixture
def system(monkeypatch):
    """A laptop at 60 Hz, a projector that mirrors it, and a monitor at 75 Hz beside them."""
    facts = [(b"laptop", (0, 0), 60), (b"projector", (0, 0), 60), (b"side", (800, 0), 75)]
    handles = [ctypes.pointer(ctypes.c_int(index)) for index in range(len(facts))]

    def mode_of(handle):
        return SimpleNamespace(size=(800, 600), refresh_rate=facts[handle[0]][2])

    monkeypatch.setattr(glfw, "get_monitors", lambda: handles)
    monkeypatch.setattr(glfw, "get_monitor_name", lambda handle: facts[handle[0]][0])
    monkeypatch.setattr(glfw, "get_monitor_pos", lambda handle: facts[handle[0]][1])
    monkeypatch.setattr(glfw, "get_video_mode", mode_of)
    return _System()


@pytest.mark.parametrize(
    ("platform", "names"),
    [("WIN32", "laptop side"), ("COCOA", "laptop side"), ("WAYLAND", "laptop projector side")],
)
def test_a_mirror_is_left_out_where_positions_can_be_trusted(system, monkeypatch, platform, names):
    monkeypatch.setattr(glfw, "get_platform", lambda: getattr(glfw, f"PLATFORM_{platform}"))
    assert [monitor.name for monitor in system.monitors()] == names.split()


@pytest.mark.parametrize(("x", "hertz"), [(0, 60), (740, 60), (760, 75)])
def test_a_window_has_the_rate_of_the_monitor_that_shows_most_of_it(system, monkeypatch, x, hertz):
    monkeypatch.setattr(glfw, "get_platform", lambda: glfw.PLATFORM_WIN32)
    monkeypatch.setattr(glfw, "get_window_pos", lambda _: (x, 0))
    monkeypatch.setattr(glfw, "get_window_size", lambda _: (100, 100))
    assert system.refresh_rate(SimpleNamespace(handle=None)) == hertz


@pytest.mark.parametrize(
    ("whole", "hertz"), [(0, 0), (1, 0), (59, 59.94), (60, 60), (143, 143.86), (144, 144)]
)
def test_a_rate_that_was_rounded_down_is_made_good(monkeypatch, whole, hertz):
    monkeypatch.setattr(glfw, "get_video_mode", lambda _: SimpleNamespace(refresh_rate=whole))
    assert hertz_of("a monitor") == pytest.approx(hertz, abs=0.01)
