"""The sounds themselves, and their mix."""

from itertools import pairwise

import numpy as np
import pytest

from win95maze.engine.sim.events import Event
from win95maze.sound import effects
from win95maze.sound.fm import RATE
from win95maze.sound.message import Message
from win95maze.sound.mixer import CEILING, Mixer

SOUNDS, LOOPS = effects.event_sounds(), effects.loops()
BLOCK = 576
HUM = Message(levels={"hum": (1, 1)})


def mixed(messages, volume=1.0, block=BLOCK, sounds=SOUNDS, loops=LOOPS):
    """One block after each message, or after None."""
    mixer, blocks = Mixer(sounds, loops, volume), []
    for message in messages:
        if message:
            mixer.receive(message)
        blocks.append(mixer.mix(block))
    return np.concatenate(blocks, axis=1)


def steepest(wave):
    return np.abs(np.diff(wave)).max()


@pytest.mark.parametrize("event", Event)
def test_each_event_has_a_sound_that_starts_at_once_and_has_no_click(event):
    for take in SOUNDS[event.name]:
        assert np.abs(take[: RATE // 100]).max() > 0.02
        assert np.abs(take[[0, 1, -2, -1]]).max() < 0.001
        assert abs(take.mean()) < 0.01


@pytest.mark.parametrize("name", LOOPS)
def test_a_loops_ends_meet(name):
    loop = LOOPS[name]
    assert abs(loop[0] - loop[-1]) <= np.percentile(np.abs(np.diff(loop)), 99)


def test_no_step_is_like_the_one_before():
    step = [Message(events=("STEP",)), None]
    steps = mixed(step * 40, block=RATE // 8)[0].reshape(40, -1)
    assert not any(np.array_equal(*pair) for pair in pairwise(steps))
    assert len({each.tobytes() for each in steps}) >= 10


@pytest.mark.parametrize("block", [50, BLOCK, 4096])
def test_everything_at_once_does_not_clip(block):
    din = Message(tuple(SOUNDS) * 5, dict.fromkeys(LOOPS, (1, 1)))
    heights = np.abs(mixed([din] * (2 * RATE // block), block=block))
    assert 0.8 < heights.max() <= CEILING + 1e-9
    assert (heights > CEILING - 0.001).mean() < 0.002  # Turned down, and not flattened.


def test_the_limiter_and_a_sudden_silence_make_no_click():
    swell = 5 * np.sin(np.linspace(0, 40 * np.pi, RATE // 2))
    messages = [Message(events=("WIN",)), *[None] * 10, Message(silence=True), None, None]
    sound = mixed(messages, sounds={"WIN": [swell]})
    assert steepest(sound) < 0.05
    assert not sound[:, -BLOCK:].any()


def test_a_loop_glides_between_the_ears():
    sides = [Message(levels={"hum": side}) for side in [(1, 0)] * 30 + [(0, 1)] * 30]
    sound = mixed(sides, loops={"hum": np.full(RATE, 0.5)})
    assert steepest(sound) < 0.001
    assert sound[:, 29 * BLOCK] == pytest.approx((0.5, 0), abs=0.001)
    assert sound[:, -1] == pytest.approx((0, 0.5), abs=0.001)


def test_a_loop_goes_round_without_a_gap():
    sound = mixed([HUM] * 200, loops={"hum": np.sin(np.arange(4800) * np.pi / 240) / 2})
    assert steepest(sound) < 0.008


def test_the_loops_fade_when_the_program_says_nothing():
    sound = mixed([HUM, *[None] * 120])
    assert sound[:, : RATE // 2].any()
    assert not sound[:, -BLOCK:].any()


def test_half_the_volume_is_a_quarter_of_the_height():
    assert np.allclose(mixed([HUM] * 9, volume=0.5), mixed([HUM] * 9) / 4)
