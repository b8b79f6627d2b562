"""The plain window, driven by xdotool."""

import pytest
from PIL import Image

from tests.desktop.display.probe import COLOUR, Probe
from tests.rigs.pictures import difference, share_of, shows_maze, wait_for_moving_maze
from tests.rigs.waiting import wait_for


@pytest.fixture
def probe(xvfb):
    probe = Probe(xvfb, "window")
    probe.wait_for_screens((160, 120))
    probe.window = xvfb.window()
    return probe


def still_picture(screenshot):
    pictures = []

    def has_settled():
        pictures.append(screenshot())
        return len(pictures) >= 10 and all(each == pictures[-1] for each in pictures[-10:])

    wait_for(has_settled, "the picture to stand still")
    return pictures[-1]


def test_the_demo_obeys_its_keys(xvfb, tmp_path):
    xvfb.start_window_manager()
    demo = xvfb.win95maze("--resolution", "320x240", "--seed", 1, "--speed", 0.3)
    window = xvfb.window()

    def screenshot():
        return xvfb.screenshot(window)

    assert wait_for_moving_maze(screenshot).size == (320, 240)
    xvfb.xdotool("key", "space")
    paused = still_picture(screenshot)
    xvfb.xdotool("key", "m")
    wait_for(lambda: screenshot() != paused, "the map")
    xvfb.xdotool("key", "m")
    wait_for(lambda: screenshot() == paused, "the map to go")

    for show, hide in (("F1", "question"), ("question", "Escape")):
        xvfb.xdotool("key", show)
        wait_for(lambda: share_of(screenshot(), (0, 0, 128)), "the list of keys")
        xvfb.xdotool("key", hide)
        wait_for(lambda: screenshot() == paused, "the list to go")

    xvfb.xdotool("key", "F12")
    (saved,) = wait_for(lambda: list(tmp_path.glob("win95maze-*.png")), "a screenshot")
    assert difference(Image.open(saved).convert("RGB"), paused) < 0.01

    xvfb.xdotool("key", "F11")
    wait_for(lambda: xvfb.area(window) == (0, 0, 640, 480), "fullscreen")
    wait_for(lambda: shows_maze(xvfb.screenshot((320, 240, 320, 240))), "the far corner")
    assert xvfb.blanking_timeout() == 600
    xvfb.xdotool("key", "F11")
    wait_for(lambda: screenshot() == paused, "the window as it was")

    xvfb.xdotool("key", "n")
    wait_for(lambda: difference(screenshot(), paused) > 0.3, "a new maze")
    xvfb.xdotool("windowsize", window, 200, 300)
    wait_for(lambda: screenshot().size == (200, 300), "the new size")
    wait_for_moving_maze(screenshot)
    xvfb.xdotool("key", "Escape")
    assert demo.ends() == f"Saved {saved}\n"


def test_input_arrives_as_events(xvfb, probe):
    xvfb.xdotool("key", "shift+a", "Up", "7")
    xvfb.xdotool("mousemove", "--window", probe.window, 30, 40, "click", 3, "click", 4, "click", 5)
    probe.wait_for("Wheel", -1)
    pressed = [name for name, down, *_ in probe.reports("Key") if down]
    assert pressed == ["left_shift", "a", "up", "7"]
    assert probe.reports("Typed") == [["A"], ["7"]]
    assert probe.reports("Pointer")[-1] == [30, 40]
    assert probe.reports("Button") == [["right", True], ["right", False]]
    assert probe.reports("Wheel") == [[1], [-1]]


def test_a_held_key_repeats_and_is_released_when_the_focus_goes(xvfb, probe):
    xvfb.xdotool("keydown", "w")
    probe.wait_for("Key", "w", True, True, "")
    with xvfb.connect() as connection:
        connection.set_input_focus(0, 0, 0)
        connection.sync()
    probe.wait_for("Key", "w", False, False, "")


def test_a_captured_pointer_is_hidden_and_runs_past_the_edge(xvfb, probe):
    xvfb.xdotool("mousemove", "--window", probe.window, 80, 60, "keydown", "c")
    wait_for(xvfb.pointer_is_hidden, "the pointer to go")

    def has_run_past():
        xvfb.xdotool("mousemove_relative", 70, 0)
        return any(x > 700 for x, _ in probe.reports("Pointer"))

    wait_for(has_run_past)
    xvfb.xdotool("keyup", "c")
    wait_for(lambda: not xvfb.pointer_is_hidden(), "the pointer to come back")


def test_fullscreen_needs_no_window_manager(xvfb, probe):
    xvfb.xdotool("windowmove", probe.window, 50, 60, "key", "F11")
    wait_for(lambda: share_of(xvfb.screenshot(), COLOUR) == 1, "fullscreen")
    xvfb.xdotool("key", "F11")
    probe.wait_for_screens((160, 120))
    assert xvfb.area(probe.window) == (50, 60, 160, 120)


def test_a_scaled_window_follows_the_desktops_dpi(xvfb):
    with xvfb.connect() as connection:
        resources, text = map(connection.intern_atom, ("RESOURCE_MANAGER", "STRING"))
        connection.screen().root.change_property(resources, text, 8, b"Xft.dpi: 192\n")
        connection.sync()
    probe = Probe(xvfb, "window")
    probe.wait_for_screens((320, 240))
    assert probe.reports("scale") == [[2]]


@pytest.mark.parametrize(
    ("hide", "show"), [("windowminimize", "windowactivate"), ("windowunmap", "windowmap")]
)
def test_nothing_is_drawn_out_of_sight(xvfb, hide, show):
    xvfb.start_window_manager()
    probe = Probe(xvfb, "window")
    probe.wait_for_screens((160, 120))
    window = xvfb.window()
    xvfb.xdotool(hide, window)
    probe.wait_for_screens()
    xvfb.xdotool(show, window)
    probe.wait_for_screens((160, 120))


def test_the_close_button_ends_it(xvfb, probe):
    xvfb.close_window(probe.window)
    probe.process.ends()
