"""The loop against a simulated clock, with screens whose swaps wait as real drivers' do."""

import itertools
import math
import random
from types import SimpleNamespace

import pytest

from win95maze.apps import loop

_SETTLED = 12
"""The seconds after which the frames are judged."""


class Clock:
    def __init__(self):
        self.now = 0.0
        self.sleeps = []
        self.most_overslept = 0.0005
        self.random = random.Random(1)

    def perf_counter(self):
        return self.now

    def sleep(self, seconds):
        self.sleeps.append(self.now)
        self.now += seconds + self.random.uniform(0, self.most_overslept)


class Screen:
    """A monitor of `true` hertz, and its driver.

    A swap waits until no more than `queue` frames are still to show: 0 is until its own shows.
    The driver allows no swap interval over `most`, so 0 is vsync forced off.
    Drawing a frame takes any time between the two of `drawing`.
    """

    visible = True
    period = 0.0
    drawing = (0.0002, 0.0006)

    def __init__(self, true, reported=None, *, queue=1, most=9, phase=0.3, renderer="GPU"):
        self.refresh_rate = round(true) if reported is None else reported
        self.gl = SimpleNamespace(info={"GL_RENDERER": renderer})
        self.true, self.queue, self.most, self.phase = true, queue, most, phase
        self.interval = 0
        self.frames = []
        """When each shows, and the app's time in it."""
        self.waited = 0.0
        """The seconds that its swaps have waited, once settled."""

    def set_swap_interval(self, refreshes):
        self.interval = min(refreshes, self.most)
        return True

    def activate(self):
        return None

    def flush(self):
        self.flushed = self.drawn

    def present(self):
        shows = began = self.clock.now
        if self.interval:
            shows = (math.floor(shows * self.true - self.phase) + 1 + self.phase) / self.true
            if self.frames:
                shows = max(shows, self.frames[-1][0] + self.interval / self.true)
        self.frames.append((shows, self.drawn))
        if self.interval and len(self.frames) > self.queue:
            self.clock.now = max(self.clock.now, self.frames[-1 - self.queue][0])
        if began > _SETTLED:
            self.waited += self.clock.now - began

    def settled(self):
        return [frame for frame in self.frames if frame[0] > _SETTLED]

    def fps(self):
        frames = self.settled()
        return (len(frames) - 1) / (frames[-1][0] - frames[0][0])

    def share_waited(self):
        return self.waited / (self.clock.now - _SETTLED)

    def refreshes(self):
        """For how many each frame stayed."""
        return [round((b[0] - a[0]) * self.true) for a, b in itertools.pairwise(self.settled())]

    def steps(self):
        return [b[1] - a[1] for a, b in itertools.pairwise(self.settled())]


class Desk:
    """Both the display and the app. `changes` are things to do, each at its time."""

    finished = False

    def __init__(self, screens, seconds, changes):
        self.clock, self.screens = Clock(), screens
        self.time, self.elapsed, self.polls = 0.0, [], []
        self._seconds, self._changes = seconds, changes

    def poll(self):
        self.polls.append(self.clock.now)
        for due in [due for due in self._changes if due <= self.clock.now]:
            self._changes.pop(due)(self)
        self.finished = self.clock.now > self._seconds
        return ()

    def update(self, events, elapsed):
        assert elapsed >= 0
        self.time += elapsed
        self.elapsed.append(elapsed)

    def draw(self, screen, target):
        assert screen.visible
        screen.clock, screen.drawn = self.clock, self.time
        self.clock.now += self.clock.random.uniform(*screen.drawing)


@pytest.fixture
def run(monkeypatch):
    def run(*screens, fps=None, seconds=72, changes=None):
        desk = Desk(screens, seconds, changes or {})
        monkeypatch.setattr(loop, "time", desk.clock)
        loop.run(desk, desk, fps)
        return desk

    return run


def assert_even(screen, refreshes):
    assert set(screen.refreshes()) == {refreshes}
    step = refreshes / screen.true
    assert step * 0.97 < min(screen.steps()) <= max(screen.steps()) < step * 1.03


@pytest.mark.parametrize("queue", [0, 1, 2])
@pytest.mark.parametrize(
    ("hertz", "refreshes"),
    [
        (50, 1),
        (59.94, 1),
        (60, 1),
        (60.4, 1),
        (75, 1),
        (119.88, 2),
        (143.86, 2),
        (165, 2),
        (240, 4),
    ],
)
def test_one_screen_steps_with_its_monitor_and_sleeps_once_a_frame(run, hertz, refreshes, queue):
    screen = Screen(hertz, queue=queue)
    desk = run(screen)
    assert_even(screen, refreshes)
    assert screen.period == pytest.approx(refreshes / round(hertz))
    assert len(desk.polls) == len(screen.frames) + 1
    assert len(desk.clock.sleeps) <= len(screen.frames)
    assert screen.share_waited() < 0.08
    assert desk.time == pytest.approx(desk.clock.now, abs=0.1)


@pytest.mark.parametrize("queue", [0, 1, 2])
@pytest.mark.parametrize("drawing", [(0.0002, 0.012), (0.008, 0.009)])
def test_a_lone_swap_waits_briefly_however_long_the_drawing_takes(run, drawing, queue):
    screen = Screen(59.94, queue=queue)
    screen.drawing = drawing
    run(screen)
    assert_even(screen, 1)
    assert screen.share_waited() < 0.08
    assert screen.flushed == screen.drawn


def test_a_sleep_that_ends_late_is_not_taken_for_a_wait(run):
    screen = Screen(59.94)
    run(screen, changes={0: lambda desk: setattr(desk.clock, "most_overslept", 0.004)})
    assert_even(screen, 1)
    assert screen.share_waited() < 0.08


def test_a_monitor_of_unknown_rate_is_steered_as_one_of_60_hertz(run):
    screen = Screen(59.94, reported=0)
    run(screen)
    assert_even(screen, 1)
    assert screen.share_waited() < 0.08


def test_the_wait_is_brief_again_after_many_slow_swaps(run):
    screen = Screen(55, reported=60)
    run(screen, changes={10: lambda _: setattr(screen, "true", 60)})
    assert_even(screen, 1)
    assert screen.share_waited() < 0.08


def test_a_driver_that_waits_as_the_next_frame_is_drawn_is_stepped_with_too(run):
    class Deferring(Screen):
        free_at = 0.0

        def activate(self):
            if self.frames:
                self.clock.now = max(self.clock.now, self.free_at)

        def present(self):
            now = self.clock.now
            super().present()
            self.clock.now, self.free_at = now, self.clock.now

    screen = Deferring(59.94)
    run(screen)
    assert_even(screen, 1)


@pytest.mark.parametrize("queue", [1, 2])
@pytest.mark.parametrize(
    "monitors",
    [
        [(59.94, 0.3, 1), (143.86, 0.3, 2)],
        [(143.86, 0.1, 2), (60, 0.6, 1), (74.97, 0.2, 1)],
        [(60, 0.1, 1), (60, 0.8, 1), (60, 0.45, 1)],
        [(59.94, 0.3, 1)] * 3,
        [(59.94, 0.1, 1), (60, 0.8, 1), (60.05, 0.45, 1)],
    ],
)
def test_several_screens_each_step_with_their_own(run, monitors, queue):
    screens = [Screen(hertz, phase=phase, queue=queue) for hertz, phase, _ in monitors]
    run(*screens)
    for screen, (_, _, refreshes) in zip(screens, monitors, strict=True):
        assert screen.interval == refreshes
        assert_even(screen, refreshes)


@pytest.mark.parametrize("others", [[143.86], [60, 60], [59.94, 59.94]])
def test_waits_do_not_add_up_where_every_swap_waits_until_it_shows(run, others):
    first = Screen(59.94, queue=0)
    rest = [Screen(hertz, queue=0, phase=0.3 * n) for n, hertz in enumerate(others)]
    run(first, *rest)
    assert first.interval == 1
    for screen in (first, *rest):
        assert screen.fps() == pytest.approx(1 / screen.period, rel=0.03)


@pytest.mark.parametrize(
    ("hertz", "most", "queue", "fps"),
    [(60, 0, 1, 60), (165, 0, 1, 82.5), (144, 1, 1, 72), (240, 1, 2, 60)],
)
def test_the_timer_caps_a_driver_that_ignores_the_interval(run, hertz, most, queue, fps):
    screen = Screen(hertz, most=most, queue=queue)
    desk = run(screen)
    assert screen.fps() == pytest.approx(fps, rel=1e-3)
    assert screen.steps() == pytest.approx([1 / fps] * len(screen.steps()))
    assert len(desk.clock.sleeps) <= len(screen.frames)


def test_a_driver_that_waits_for_one_refresh_of_two_is_stepped_with(run):
    screen = Screen(144, most=1, queue=0)
    run(screen)
    assert_even(screen, 2)
    assert screen.share_waited() < 0.08


def test_slow_frames_are_not_taken_for_waits(run):
    def slow_frame(desk):
        desk.clock.now += 0.02

    screen = Screen(60, most=0)
    run(screen, changes=dict.fromkeys(range(72), slow_frame))
    assert sum(step < 0.99 / 60 for step in screen.steps()) < len(screen.frames) / 5


def test_a_driver_that_follows_a_slower_monitor_does_not_halve_the_rate(run):
    screen = Screen(60, reported=144)
    run(screen)
    assert set(screen.refreshes()) == {1}


@pytest.mark.parametrize("queue", [0, 1])
@pytest.mark.parametrize(("fps", "interval"), [(5, 1), (50, 1), (59, 1), (60, 1), (100, 0)])
def test_a_cap_is_exact(run, fps, interval, queue):
    screen = Screen(60, queue=queue)
    run(screen, fps=fps)
    assert screen.fps() == pytest.approx(fps, rel=1e-3)
    assert (screen.period, screen.interval) == (1 / fps, interval)


def test_with_no_cap_nothing_waits(run):
    screen = Screen(60)
    desk = run(screen, fps=0, seconds=1)
    assert (screen.period, screen.interval, desk.clock.sleeps) == (0, 0, [])


@pytest.mark.parametrize(("reported", "renderer", "fps"), [(0, "GPU", 60), (144, "llvmpipe", 30)])
def test_the_usual_rate_without_a_monitor_or_a_gpu(run, reported, renderer, fps):
    screen = Screen(144, reported, renderer=renderer)
    run(screen)
    assert screen.fps() == pytest.approx(fps, rel=1e-3)


def test_it_follows_a_move_to_another_monitor(run):
    screen = Screen(60)
    run(screen, changes={2: lambda _: vars(screen).update(true=164.8, refresh_rate=165)})
    assert_even(screen, 2)
    assert screen.period == 2 / 165


def test_a_screen_that_is_plugged_in_is_paced(run):
    old, new = Screen(60), Screen(75)
    run(old, changes={2: lambda desk: setattr(desk, "screens", (old, new))})
    assert_even(old, 1)
    assert_even(new, 1)


@pytest.mark.parametrize("visible", [True, False])
def test_input_is_heard_ten_times_a_second_under_a_slow_cap(run, visible):
    screen = Screen(60)
    screen.visible = visible
    desk = run(screen, fps=1, seconds=9.5)
    assert max(b - a for a, b in itertools.pairwise(desk.polls)) < 0.101
    assert len(desk.polls) < 110
    assert len(screen.frames) == 10 * visible


def test_a_resume_from_suspend_is_one_ordinary_step(run):
    screen = Screen(60, most=0)
    desk = run(screen, seconds=3602, changes={1: lambda desk: setattr(desk.clock, "now", 3601)})
    assert max(desk.elapsed) == pytest.approx(1 / 60)
    assert len(screen.frames) < 125
