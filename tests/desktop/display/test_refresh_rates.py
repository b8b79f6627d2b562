"""Every kind of display is paced by the monitors that it is on."""

from types import SimpleNamespace

import pytest

from tests.desktop.display.probe import Probe
from tests.rigs.waiting import wait_for
from tests.rigs.x11 import host_window
from tests.tools import require
from win95maze.desktop.display.library import glfw

_LEFT, _MIDDLE, _RIGHT = (0, 0, 320, 240), (320, 0, 320, 240), (640, 0, 320, 240)


@pytest.fixture
def desk(xorg):
    for index, (area, rate) in enumerate([(_LEFT, 59.94), (_MIDDLE, 144), (_RIGHT, 165)]):
        xorg.set_monitor(index, area, rate=rate)
    return xorg


def test_each_cover_follows_its_monitor_and_a_change_of_mode(desk):
    probe = Probe(desk, "fullscreen", in_step=True)
    probe.wait_for_rates(59.94, 72, 82.5)
    desk.set_monitor(1, _MIDDLE, rate=75)
    probe.wait_for_rates(59.94, 75, 82.5)


def test_a_window_follows_its_moves(desk):
    probe = Probe(desk, "window", in_step=True)
    window = desk.window()
    for x, rate in ((300, 72), (700, 82.5), (200, 59.94)):
        desk.xdotool("windowmove", window, x, 10)
        probe.wait_for_rates(rate)


def test_an_embedded_window_follows_its_host(desk):
    with desk.connect() as connection:
        host = host_window(connection, _MIDDLE)
        probe = Probe(desk, host.id, in_step=True)
        probe.wait_for_rates(72)
        host.configure(x=640)
        connection.sync()
        probe.wait_for_rates(82.5)


def test_a_mode_with_no_rate_gets_sixty(xvfb):
    probe = Probe(xvfb, "fullscreen", in_step=True)
    probe.catch_up()
    assert probe.reports("rates") == [[60]]


@pytest.fixture
def outputs(sway):
    for name, rate in zip(sway.outputs(), (50, 144, 165), strict=True):
        sway.command(f"output {name} mode --custom 480x360@{rate}Hz")
    return sway


def test_each_wayland_cover_follows_its_output(outputs):
    probe = Probe(outputs, "fullscreen", in_step=True)
    probe.wait_for_rates(50, 72, 82.5)
    outputs.command("output HEADLESS-2 mode --custom 480x360@75Hz")
    probe.wait_for_rates(50, 75, 82.5)


def test_a_wayland_window_takes_the_first_output_until_it_is_told(outputs):
    """sway's headless outputs never say how a frame was shown."""
    probe = Probe(outputs, "window", in_step=True)
    probe.catch_up()
    assert probe.reports("rates") == [[50]]


def test_a_wayland_window_asks_how_its_frames_are_shown(nested):
    probe = Probe(nested, "window", in_step=True, env={"WAYLAND_DEBUG": "client"})
    wait_for(lambda: probe.process.output.count(".presented(") > 1, "two answers")
    assert probe.process.poll() is None and "Traceback" not in probe.process.output


def test_the_compositors_answer_gives_the_rate(monkeypatch):
    require("sway")  # For its libwayland.
    from win95maze.desktop.display.systems.wayland_rate import RateFinder

    monkeypatch.setattr(glfw, "get_monitors", lambda: [75, 144])
    monkeypatch.setattr(glfw, "get_primary_monitor", lambda: 75)
    monkeypatch.setattr(glfw, "get_wayland_monitor", lambda monitor: monitor + 1000, raising=False)
    monkeypatch.setattr(glfw, "get_video_mode", lambda rate: SimpleNamespace(refresh_rate=rate))
    events = {}
    question = SimpleNamespace(listen=events.update, destroy=events.clear)
    finder = RateFinder(SimpleNamespace(create=lambda *_: question), SimpleNamespace(address=1))
    assert finder.read() == 75
    for nanoseconds, hertz in ((0, 144), (6_951_203, 143.86)):
        events["sync_output"](1144)
        events["presented"](0, 5, 0, nanoseconds, 0, 300, 0)
        assert finder.read() == pytest.approx(hertz)
