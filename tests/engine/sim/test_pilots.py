"""The keys of the games that move by steps, and of the demo after Tab."""

import math
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from win95maze.engine.maze.blocks import from_blocks
from win95maze.engine.maze.grid import EAST
from win95maze.engine.sim.controls import ARROWS, NO_INPUT, Action, Controls
from win95maze.engine.sim.events import Event
from win95maze.engine.sim.moves import Stance
from win95maze.engine.sim.pilots import MOST_TAPS, CompassPilot, KeyboardPilot
from win95maze.engine.sim.state_machine import Body, Gait, next_move
from win95maze.modes.screensaver.looping import Looping
from win95maze.modes.screensaver.screensaver import Screensaver
from win95maze.settings.schema import Settings

LEFT, RIGHT, UP, DOWN = ARROWS
HALL = from_blocks([[0] * 41] * 41)
each_pace = pytest.mark.parametrize("pace", [0.2, 2, 4, 5.5, 20])


class Player:
    def __init__(self, pace=2, kind=KeyboardPilot, cell=(20, 20)):
        gait = Gait(instant_turns=kind is CompassPilot)
        self.pilot, self.body = kind(), Body.standing(Stance(cell, EAST), pace, gait)
        self.events = []

    def run(self, ticks, controls=NO_INPUT):
        for _ in range(ticks):
            self.events += self.pilot.drive(self.body, controls, self.next_move)

    def next_move(self, stance):
        return next_move(self.body, self.pilot.intent(HALL, stance))

    def press(self, key, ticks):
        self.run(1, Controls(frozenset([key]), (key,)))
        self.run(ticks - 1, Controls(frozenset([key])))


@pytest.mark.parametrize("pace", [2, 4, 5.5])
def test_eight_quick_taps_are_eight_steps_and_end_within_a_second(pace):
    player = Player(pace)
    for _ in range(8):
        player.press(UP, 3)
        player.run(3)
    player.run(60)
    assert player.body.pose(1).x == 28.5
    assert player.events == [Event.STEP] * 8


@each_pace
@pytest.mark.parametrize("kind", [KeyboardPilot, CompassPilot])
@given(st.lists(st.tuples(st.sampled_from(ARROWS), st.integers(0, 9)), max_size=15))
def test_quick_taps_end_where_slow_ones_would_with_no_jump_on_the_way(pace, kind, taps):
    quick, slow, seen = Player(pace, kind), Player(20, kind), []
    for key, gap in [*taps, (None, round(200 / pace))]:
        slow.run(1, Controls(tapped=(key,)))
        slow.run(5)
        for controls in [Controls(tapped=(key,)), *[NO_INPUT] * gap]:
            quick.run(1, controls)
            seen += [quick.body.pose(0), quick.body.pose(1)]
    assert quick.body.stance == slow.body.stance
    for end, start in list(pairwise(seen))[1::2]:
        assert math.dist((end.x, end.y), (start.x, start.y)) < 1e-9


@pytest.mark.parametrize("key", [UP, LEFT])
@pytest.mark.parametrize("ticks", range(32, 95, 3))
def test_letting_go_begins_no_move_and_ends_the_last_one_quickly(key, ticks):
    player = Player()
    player.press(key, ticks)
    bound_for = player.body.stance.centred()
    player.run(11)
    stopped = player.body.pose(1)
    player.run(60)
    assert (player.body.stance, player.body.pose(1)) == (bound_for, stopped)


def test_a_held_key_bumps_once_and_each_tap_bumps_again():
    player = Player(cell=(39, 20))
    player.press(UP, 200)
    assert player.events == [Event.STEP, Event.BUMP]
    player.run(5, Controls(tapped=(UP,)))
    assert player.events.count(Event.BUMP) == 6


def test_the_taps_that_wait_are_bounded():
    player = Player()
    player.run(3, Controls(tapped=(LEFT,) * 1000))
    assert len(player.pilot.taps) <= MOST_TAPS


def test_the_demo_counts_every_tap_after_tab():
    demo = Screensaver(Settings(seed=1, solids=0))
    facing = demo.round.body.stance.facing
    for key in (Action.SWAP_PILOT, LEFT, LEFT, LEFT, RIGHT):
        demo.tick(Controls(tapped=(key,)))
    for _ in range(150):
        demo.tick(NO_INPUT)
    assert demo.round.body.stance.facing == facing.back


def test_the_autopilot_takes_over_smoothly_from_a_hurried_move():
    demo = Screensaver(Settings(seed=1, solids=0))
    for controls in [Controls(tapped=(Action.SWAP_PILOT, *[LEFT] * 5)), *[NO_INPUT] * 62]:
        demo.tick(controls)
    assert demo.round.body.gained
    before = demo.scene(1).pose
    demo.tick(Controls(tapped=(Action.SWAP_PILOT,)))
    assert demo.scene(0).pose.heading == pytest.approx(before.heading)


@pytest.mark.parametrize("mode", [Screensaver, Looping])
def test_the_screensaver_gives_out_its_events(mode):
    saver = mode(Settings(seed=1, size=(4, 4), solids=8, walker="shortest"))
    events = [event for _ in range(3600) for event in saver.tick(NO_INPUT)]
    assert set(events) == {Event.STEP, Event.PICK_UP, Event.ROLL, Event.WIN}
    assert (Event.WIN, Event.WIN) not in pairwise(events)
