"""The macOS watcher's timing, on a clock of our own."""

import pytest

from win95maze.install.idle.quartz import PolledIdle, keeps_display_awake

ASSERTIONS = """Assertion status system-wide:
   BackgroundTask                 0
   UserIsActive                   1
   PreventUserIdleDisplaySleep    {}
   PreventUserIdleSystemSleep     1
Listed by owning process:
   pid 9(player): [0x1] 00:00:05 PreventUserIdleSystemSleep named: "PreventUserIdleDisplaySleep 1"
"""


class Evening:
    def __init__(self, keys=(), film=(0, 0)):
        self.now, self.wakings = 0, 0
        self.idleness = PolledIdle(
            lambda: self.now - max(key for key in (0, *keys) if key <= self.now),
            lambda: film[0] <= self.now < film[1],
            self.sleep,
        )

    def sleep(self, seconds):
        self.now += seconds
        self.wakings += 1


def test_it_counts_from_the_last_key_and_hardly_wakes():
    evening = Evening(keys=[100, 350])
    evening.idleness.wait_until_idle(300)
    assert (evening.now, evening.wakings) == (650, 3)


def test_it_counts_from_the_end_of_a_film():
    evening = Evening(film=(10, 5000))
    evening.idleness.wait_until_idle(300)
    assert 5300 <= evening.now <= 5315


def test_it_notices_a_key_at_once():
    evening = Evening(keys=[400])
    evening.idleness.wait_until_idle(300)
    evening.idleness.wait_until_active()
    assert 400 <= evening.now <= 400.25


@pytest.mark.parametrize("count", [0, 1])
def test_only_the_display_assertion_inhibits(count):
    assert keeps_display_awake(ASSERTIONS.format(count)) == bool(count)
