from hypothesis import given
from hypothesis import strategies as st

from win95maze.display.fullscreen import WakeDetector

_NEARBY = st.integers(-4, 4)


@given(st.lists(st.tuples(_NEARBY, _NEARBY)))
def test_no_amount_of_jitter_wakes(offsets):
    waking = WakeDetector(set())
    waking.pointer_rests((500, 500))
    for x, y in offsets:
        waking.pointer((500 + x, 500 + y))
    assert not waking.woken


def test_with_no_known_rest_the_first_position_is_it():
    waking = WakeDetector(set())
    waking.pointer((500, 500))
    assert not waking.woken
    waking.pointer((500, 520))
    assert waking.woken


def test_a_key_held_from_the_start_wakes_only_when_pressed_anew():
    waking = WakeDetector({36})
    waking.key(36, down=True)
    waking.key(36, down=False)
    assert not waking.woken
    waking.key(36, down=True)
    assert waking.woken
