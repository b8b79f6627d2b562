import pytest

from tests.ui.user_input import keys
from win95maze.apps.player_input import PlayerInput
from win95maze.desktop.display.input import Button, Key, Pointer, Wheel
from win95maze.engine.sim.controls import NO_INPUT, Action
from win95maze.modes.games.table import GAMES


def after(name, *events, mouse_look=False):
    hands = PlayerInput(GAMES[name].movement, mouse_look)
    hands.handle(events)
    return hands


@pytest.mark.parametrize("name", GAMES)
def test_arrows_and_wasd_are_the_same(name):
    arrows, letters = keys("up", "left", "down", "right"), keys(*"wasd")
    assert after(name, *arrows).take() == after(name, *letters).take() != NO_INPUT


@pytest.mark.parametrize(("name", "ticks"), [("backrooms", 6), ("teapot", 6), ("cave", 0)])
def test_the_quickest_tap_lasts_a_moment_where_motion_is_free(name, ticks):
    hands = after(name, *keys("up"))
    assert sum(Action.UP in hands.take().held for _ in range(20)) == ticks


def test_mouse_look_turns_and_frees_a_and_d_to_side_step():
    events = Pointer(900, 0), Pointer(1000, 50), Key("a", True)
    controls = after("backrooms", *events, mouse_look=True).take()
    assert (controls.turn, controls.held) == (15, {Action.SIDE_LEFT})
    controls = after("backrooms", *events).take()
    assert (controls.turn, controls.held) == (0, {Action.LEFT})


def test_left_drag_orbits_and_right_drag_or_the_wheel_zooms():
    def drag(button):
        events = Pointer(0, 0), Pointer(50, 50), Button(button, True), Pointer(60, 150)
        controls = after("teapot", *events, Button(button, False), Pointer(0, 0)).take()
        return controls.turn, controls.tilt, controls.zoom

    assert (drag("left"), drag("right")) == ((3, 30, 0), (0, 0, 3))
    assert after("teapot", Wheel(-2)).take().zoom == 2
