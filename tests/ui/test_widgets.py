import io
import string
from types import SimpleNamespace

import bake_font
import moderngl
import numpy as np
import pytest
from PIL import ImageFont

from tests.ui.user_input import PRESS, RELEASE, click, keys, pointing, typing
from win95maze.base.identity import FONT_FILE
from win95maze.desktop.display.headless import Headless
from win95maze.desktop.display.input import Key, Wheel
from win95maze.settings.schema import OPTIONS
from win95maze.ui.gui import Gui
from win95maze.ui.lists import ROW_HEIGHT, combo_box, drop_down, list_box
from win95maze.ui.rect import Rect
from win95maze.ui.text_field import text_field
from win95maze.ui.widgets import button, check_box, close_box, slider, tabs, window

FRUIT = ["apple", "banana", "cherry"]
MANY = [f"row {number}" for number in range(100)]
TEAL = (0, 128, 128)


class Form:
    """One of each widget."""

    def __init__(self, screen, scale):
        self.screen, self.scale, self.gui = screen, scale, Gui(screen.gl)
        self.tab, self.text, self.fruit, self.combo = "One", "hello", "apple", ""
        self.ticked, self.level, self.row, self.pressed = False, 5, -1, []
        self.do([])

    def do(self, events):
        self.gui.update(events, self.screen.size, self.scale, self.describe)

    def click(self, name, *where):
        self.do(click(self.gui, self.gui.places[name], *where))

    def describe(self):
        gui, frame = self.gui, Rect(10, 10, 260, 320)
        self.tab, _ = tabs(gui, window(gui, frame, "Form"), ["One", "Two"], self.tab)
        self.text = text_field(gui, Rect(30, 70, 150, 21), "text", self.text)
        self.fruit = drop_down(gui, Rect(30, 100, 150, 21), "fruit", FRUIT, self.fruit)
        self.ticked = check_box(gui, Rect(30, 125, 150, 21), "Tick this box", self.ticked)
        self.combo = combo_box(gui, Rect(30, 150, 150, 21), "combo", FRUIT, self.combo)
        self.level = slider(gui, Rect(30, 175, 150, 21), "level", self.level, 10)
        self.row, opened = list_box(gui, Rect(30, 200, 150, 79), "rows", MANY, self.row)
        actions = {
            "opened": opened,
            "OK": button(gui, Rect(30, 285, 75, 23), "OK", default=True),
            "Other": button(gui, Rect(110, 285, 75, 23), "Other"),
            "closed": close_box(gui, frame),
        }
        self.pressed += [name for name, happened in actions.items() if happened]
        if actions["Other"]:
            gui.focus = "text"

    def picture(self):
        self.screen.activate().clear(0, 128 / 255, 128 / 255, 1)
        self.gui.draw(self.screen.activate())
        return self.screen.read()


@pytest.fixture(params=[1, 1.5])
def form(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Headless((int(280 * request.param), int(340 * request.param))) as screen:
        form = Form(screen, request.param)
        yield form
        form.picture()
        form.gui.release()
        assert screen.gl.error == "GL_NO_ERROR"
    assert not list(tmp_path.iterdir())  # ImGui would leave an imgui.ini.


def test_the_keyboard_alone_works_everything_in_one_frame(form):
    form.do(
        keys("right", "tab")
        + typing("néw")
        + keys("left", "backspace", "tab", "down", "tab", "space", "tab", "down", "down")
        + keys("tab", "right", "right", "tab", "end", "up", "enter")
    )
    assert (form.tab, form.text, form.fruit, form.ticked) == ("Two", "nw", "banana", True)
    assert (form.combo, form.level, form.row, form.pressed) == ("banana", 7, 98, ["OK"])


def test_enter_presses_the_button_with_the_focus_and_escape_closes(form):
    form.do([*keys("shift+tab", "enter", "escape", "kp_enter"), Key("enter", True, repeat=True)])
    assert form.pressed == ["Other", "closed", "OK"]


def test_the_space_that_presses_a_button_is_not_typed_too(form):
    form.do(keys("shift+tab", "space", "end", "space") + typing("you"))
    assert form.text == "hello you"


def test_a_field_takes_a_paste_and_follows_changes_from_outside(form):
    form.click("text", 0.9)
    form.do(keys("shift+left", "shift+left", "control+x", "home", "control+v"))
    assert form.text == "lohel"
    form.text = "other"
    form.do(keys("end") + typing("s"))
    assert form.text == "others"


def test_a_click_counts_only_if_it_ends_where_it_began(form):
    gui = form.gui
    form.do(pointing(gui, gui.places["OK"]) + PRESS + pointing(gui, gui.places["Other"]) + RELEASE)
    assert form.pressed == []
    form.click("OK")
    form.click("Tick this box")
    assert (form.pressed, form.ticked) == (["OK"], True)


@pytest.mark.parametrize("name", ["fruit", "combo"])
def test_an_open_list_takes_the_click_and_the_keys(form, name):
    field = form.gui.places[name]
    form.click(name, 0.95)
    form.do(click(form.gui, Rect(field.x, field.bottom + ROW_HEIGHT, 40, ROW_HEIGHT)))
    assert (getattr(form, name), form.ticked, form.level) == ("banana", False, 5)
    form.do(keys("f4") + typing("c") + keys("enter", "alt+down", "escape"))
    form.click(name, 0.95)
    form.click("OK")
    assert (getattr(form, name), form.pressed, form.gui.popup) == ("cherry", [], "")


def test_a_slider_follows_a_drag_past_its_end(form):
    track = form.gui.places["level"]
    form.do(pointing(form.gui, track) + PRESS + pointing(form.gui, track, 1.4, 3) + RELEASE)
    form.do(pointing(form.gui, track, 0.1))
    assert form.level == 10


def test_a_list_scrolls_by_wheel_arrow_and_thumb(form):
    gui, rows = form.gui, form.gui.places["rows"]
    form.do([*pointing(gui, rows), Wheel(-2), *click(gui, rows, 0.95, 0.9)])
    form.click("rows", 0.3, 0.1)
    assert form.row == 7
    form.do(pointing(gui, rows, 0.95, 0.3) + PRESS + pointing(gui, rows, 0.95, 2) + RELEASE)
    form.click("rows", 0.3, 0.9)
    assert (form.row, form.pressed) == (99, [])


def test_a_double_click_opens_a_row(form, monkeypatch):
    monkeypatch.setattr("win95maze.ui.backend.time", SimpleNamespace(monotonic=lambda: 0))
    form.do(2 * click(form.gui, form.gui.places["rows"], 0.3, 0.3))
    assert (form.row, form.pressed) == (1, ["opened"])


@pytest.mark.parametrize("scale", [2, 3])
def test_a_whole_scale_is_the_same_picture_with_bigger_pixels(scale):
    pictures = []
    for each in (1, scale):
        with Headless((280 * each, 340 * each)) as screen:
            form = Form(screen, each)
            pictures.append(np.asarray(form.picture()))
            form.gui.release()
    small, big = pictures
    colours = {tuple(pixel) for pixel in small.reshape(-1, 3).tolist()}
    greys = {(level,) * 3 for level in (0, 128, 192, 223, 255)}
    assert colours == {TEAL, (0, 0, 128), *greys}
    assert (small.repeat(scale, 0).repeat(scale, 1) == big).all()


def test_painting_leaves_no_blending_depth_test_or_scissor(form):
    form.picture()
    gl, target = form.screen.gl, form.screen.activate()
    program = gl.program(
        "#version 330\nvoid main() {"
        "gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 1, 1); }",
        "#version 330\nout vec4 pixel; void main() { pixel = vec4(1, 0, 0, 0.5); }",
    )
    gl.vertex_array(program, []).render(moderngl.TRIANGLES, 3)
    assert (np.frombuffer(target.read(), "u1").reshape(-1, 3) == (255, 0, 0)).all()


def test_the_font_is_freshly_baked():
    baked, kept = (
        ImageFont.truetype(file, 14) for file in (io.BytesIO(bake_font.baked()), FONT_FILE)
    )
    letters = "".join(bake_font.glyphs())
    assert bytes(baked.getmask(letters)) == bytes(kept.getmask(letters))


def test_the_font_has_what_the_dialog_shows():
    shown = "".join(option.label + option.help + option.unset for option in OPTIONS.values())
    assert set(shown + string.printable[:95] + "éÅñçßłő") <= bake_font.glyphs().keys()
