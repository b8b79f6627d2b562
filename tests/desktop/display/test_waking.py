import pytest
from hypothesis import given
from hypothesis import strategies as st

from win95maze.desktop.display.fullscreen import WakeDetector
from win95maze.desktop.display.systems.wayland_pointer import PointerTracker

_NEARBY = st.integers(-4, 4)


@given(st.lists(st.tuples(_NEARBY, _NEARBY)))
def test_no_amount_of_jitter_wakes(offsets):
    waking = WakeDetector(set())
    waking.set_pointer_origin((500, 500))
    for x, y in offsets:
        waking.pointer((500 + x, 500 + y))
    assert not waking.woken


def test_with_no_known_rest_the_first_position_is_it():
    waking = WakeDetector(set())
    waking.pointer((500, 500))
    assert not waking.woken
    waking.pointer((500, 520))
    assert waking.woken


def test_only_a_key_that_was_not_held_from_the_start_wakes():
    waking = WakeDetector({36})
    waking.key(36)
    assert not waking.woken
    waking.key(37)
    assert waking.woken


@pytest.mark.parametrize(
    ("ours", "woken"),
    [
        ([False, False, True, True], False),
        ([None, None, None, None], False),
        ([False, False, False, False], True),
        ([True, False], True),
    ],
)
def test_it_ends_if_it_loses_the_keyboard_or_is_never_given_it(ours, woken):
    waking = WakeDetector(set())
    for second, is_ours in enumerate(ours):
        waking.keyboard(is_ours, second)
    assert waking.woken == woken


def test_a_notification_that_closes_on_hyprland_is_no_movement():
    """Hyprland doesn't run here, so these are the events that its source sends."""
    tracker, unit = PointerTracker(None), 256
    tracker._on_enter(1, 7, -unit, -unit)
    for _ in range(2):
        tracker._on_motion(0, 900 * unit, 500 * unit)
    assert tracker.read() == (0, 0)
    tracker._on_motion(0, 920 * unit, 500 * unit)
    assert tracker.read() == (20, 0)
