"""The watcher's loop, on a clock of our own, and there being only one watcher."""

import contextlib
import signal
import subprocess
import sys

import psutil
import pytest

from tests.rigs.rig import Rig
from tests.rigs.waiting import wait_for
from win95maze.base import log
from win95maze.desktop.display.inhibitor import FullscreenInhibitor, is_inhibited
from win95maze.desktop.idle import instance, timers, watcher
from win95maze.desktop.idle.idle_source import PolledSource, SessionEndedError
from win95maze.desktop.idle.quartz import keeps_display_awake
from win95maze.desktop.idle.timers.timer import Action, Timer
from win95maze.desktop.idle.watcher import watch

HOLD = """
import sys, time
from win95maze.desktop.idle.instance import single_instance
with single_instance(int(sys.argv[1])):
    time.sleep(600)
"""
HOLD_AS_RELEASED = """
import fcntl, os, time
from win95maze.base.folders import runtime_folder
runtime_folder().mkdir(parents=True)
file = (runtime_folder() / "win95maze-watcher.lock").open("a")
fcntl.flock(file, fcntl.LOCK_EX)
print(os.getpid(), 10, file=file, flush=True)
time.sleep(600)
"""
ASSERTIONS = """Assertion status system-wide:
   BackgroundTask                 0
   UserIsActive                   1
   PreventUserIdleDisplaySleep    {}
   PreventUserIdleSystemSleep     1
Listed by owning process:
   pid 9(player): [0x1] 00:00:05 PreventUserIdleSystemSleep named: "PreventUserIdleDisplaySleep 1"
"""


class Evening(PolledSource):
    """Two hours at a desktop, given as the seconds of each key, of a film and of a lock screen."""

    def __init__(self, keys=(), film=range(0), lock=range(0), ends_maze=lambda: True):
        self.keys, self.film, self.lock, self.ends_maze = (0, *keys), film, lock, ends_maze
        self.clock, self.wakings, self.starts = 0, 0, []

    def watched(self, saver=("true",)):
        with pytest.raises(SessionEndedError):
            watch(self, 300, saver)
        return self

    def now(self):
        return self.clock

    def idle_seconds(self):
        return self.clock - max(key for key in self.keys if key <= self.clock)

    def inhibited(self):
        return self.clock in self.film

    def locked(self):
        return self.clock in self.lock

    def should_end_maze(self):
        return wait_for(self.ends_maze)

    def is_on_battery(self):
        return False

    def close_overview(self):
        self.starts.append(self.clock)

    def sleep(self, seconds):
        self.clock += seconds
        self.wakings += 1
        if self.clock > 7200:
            raise SessionEndedError("logout")

    def close(self):
        pass


def test_it_counts_from_the_last_key_starts_once_an_absence_and_hardly_wakes():
    evening = Evening(keys=[100, 350, 2000]).watched()
    assert evening.starts == [650, 2300]
    assert evening.wakings < 30


def test_one_key_is_enough_for_a_next_start_where_the_watcher_ends_the_maze():
    """As it does on macOS."""
    evening = Evening(keys=[400])
    evening.should_end_maze = evening.has_had_input
    assert evening.watched(["sleep", "600"]).starts == [300, 700]


def test_it_counts_from_the_end_of_a_film():
    [start] = Evening(film=range(10, 5000)).watched().starts
    assert 5300 <= start <= 5315


def test_it_does_not_start_behind_a_lock_screen():
    assert Evening(keys=[1000, 3000], lock=range(10, 3000)).watched().starts == [3300]


@pytest.fixture
def asked(monkeypatch):
    """Watch an evening on a desktop that would lock at 600 and turn off at 900, but never does."""

    def run(evening, maze_ends=7200, status=0):
        def action(name):
            return lambda: requests.append((name, evening.clock))

        def lock():
            action("lock")()
            evening.lock = range(evening.clock, 7200)

        @contextlib.contextmanager
        def maze(_):
            yield lambda: None if evening.clock < maze_ends else status

        requests = []
        own = [
            Timer(600, "", "", (Action(lock, locks=True),)),
            Timer(900, "", "", (Action(action("off"), undo=action("on")),), on_battery=False),
            Timer(400, "", "", (Action(action("off on battery")),), on_battery=True),
        ]
        monkeypatch.setattr(timers, "of_this_session", lambda: own)
        monkeypatch.setattr(watcher, "_started", maze)
        evening.should_end_maze = evening.locked
        evening.watched()
        return requests

    return run


def test_it_locks_then_turns_the_screen_off_and_on_again_for_the_user(asked):
    assert asked(Evening(keys=[2103])) == [("lock", 603), ("off", 903), ("on", 2103)]


def test_input_that_the_maze_never_saw_puts_nothing_off(asked):
    assert asked(Evening(keys=range(310, 600, 50)))[:2] == [("lock", 603), ("off", 903)]


def test_it_asks_for_no_second_lock(asked):
    assert asked(Evening(lock=range(600, 7200)))[0] == ("off", 903)


def test_it_asks_for_nothing_once_the_user_is_back(asked):
    assert asked(Evening(keys=range(500, 7200, 100)), maze_ends=500) == []


def test_it_counts_the_lock_from_the_end_of_a_film(asked):
    (name, time), *_ = asked(Evening(film=range(10, 3000)))
    assert name == "lock" and 3600 <= time <= 3620


def test_it_locks_after_the_maze_has_crashed_unless_a_film_has_begun(asked):
    assert asked(Evening(keys=[350]), maze_ends=400, status=1)[0] == ("lock", 603)
    assert asked(Evening(film=range(450, 7300)), maze_ends=400, status=1) == []


def test_a_saver_that_ignores_sigterm_still_ends(tmp_path):
    note = tmp_path / "pid"
    saver = ["sh", "-c", f"trap '' TERM; echo $$ >{note}; exec sleep 600"]
    Evening(ends_maze=lambda: note.exists() and note.read_text()).watched(saver)
    assert not psutil.pid_exists(int(note.read_text()))
    assert log.recent() == []


def test_a_saver_that_fails_is_logged():
    def has_ended():
        children = psutil.Process().children()
        return any(child.name() == "false" and child.status() == "zombie" for child in children)

    Evening(ends_maze=has_ended).watched(["false"])
    assert "status 1" in log.recent()[0]


@pytest.mark.parametrize("count", [0, 1])
def test_on_macos_only_the_display_assertion_inhibits(count):
    assert keeps_display_awake(ASSERTIONS.format(count)) == bool(count)


@pytest.mark.parametrize("old", [HOLD, HOLD_AS_RELEASED], ids=["this version", "released"])
def test_a_new_watcher_replaces_the_old_and_a_dead_one_is_not_found(old, tmp_path):
    with Rig(tmp_path) as rig:
        first = rig.start(sys.executable, "-c", old, 10)
        wait_for(lambda: instance.find() == (first.pid, 10))
        second = rig.start(sys.executable, "-c", HOLD, 20)
        wait_for(lambda: instance.find() == (second.pid, 20))
        assert first.wait(60) == -signal.SIGTERM
        second.kill()
        second.wait()
        assert instance.find() is None


def test_it_is_inhibited_until_the_last_fullscreen_window_lets_go(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
    first, second = FullscreenInhibitor(), FullscreenInhibitor()
    assert not is_inhibited()
    for wanted in ((True, True), (False, True), (False, False)):
        first.set(wanted[0])
        second.set(wanted[1])
        assert is_inhibited() == any(wanted)


def test_outside_a_desktop_it_says_so(win95maze):
    assert "no desktop to watch" in win95maze("watch", status=1).stderr


def test_it_imports_no_graphics():
    sources = ", ".join(f"win95maze.desktop.idle.{name}" for name in ("mutter", "wayland", "x11"))
    script = f"import sys, win95maze.commands.start, win95maze.commands.watch, {sources}"
    modules = subprocess.check_output([sys.executable, "-c", f"{script}; print(*sys.modules)"])
    assert {b"moderngl", b"glfw", b"numpy", b"PIL"}.isdisjoint(modules.split())
