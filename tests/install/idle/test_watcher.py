import signal
import subprocess
import sys

import psutil
import pytest

from tests.rigs.bus import start_bus
from tests.rigs.rig import Rig
from tests.rigs.waiting import wait_for
from win95maze.base import log
from win95maze.install.idle import instance
from win95maze.install.idle.watcher import watch

HOLD = """
import sys, time
from win95maze.install.idle.instance import taking_over
with taking_over(int(sys.argv[1])):
    time.sleep(600)
"""


class OneBreak:
    """The user leaves once, and comes back when `back()` is true."""

    def __init__(self, back):
        self.back, self.has_left = back, False

    def wait_until_idle(self, seconds):
        if self.has_left:
            raise KeyboardInterrupt
        self.has_left = True

    def wait_until_active(self):
        wait_for(self.back)


def test_a_saver_that_ignores_sigterm_still_ends(tmp_path):
    note = tmp_path / "pid"
    saver = ["sh", "-c", f"trap '' TERM; echo $$ >{note}; exec sleep 600"]
    with pytest.raises(KeyboardInterrupt):
        watch(OneBreak(lambda: note.exists() and note.read_text()), 1, saver)
    assert not psutil.pid_exists(int(note.read_text()))
    assert log.recent() == []


def test_a_saver_that_fails_is_logged():
    def has_ended():
        children = psutil.Process().children()
        return any(child.name() == "false" and child.status() == "zombie" for child in children)

    with pytest.raises(KeyboardInterrupt):
        watch(OneBreak(has_ended), 1, ["false"])
    assert "status 1" in log.recent()[0]


def test_a_new_watcher_replaces_the_old_and_a_dead_one_is_not_found(tmp_path):
    with Rig(tmp_path) as rig:
        first = rig.start(sys.executable, "-c", HOLD, 10)
        wait_for(lambda: instance.find() == (first.pid, 10))
        second = rig.start(sys.executable, "-c", HOLD, 20)
        wait_for(lambda: instance.find() == (second.pid, 20))
        assert first.wait(60) == -signal.SIGTERM
        second.kill()
        second.wait()
        assert instance.find() is None


def test_outside_gnome_it_says_so(win95maze, tmp_path):
    assert "no session bus" in win95maze("watch", status=1).stderr
    with Rig(tmp_path) as rig:
        start_bus(rig)
        assert "inside GNOME" in rig.win95maze("watch").ends(status=1)


def test_it_imports_no_graphics():
    script = "import sys, win95maze.cli, win95maze.commands.watch, win95maze.install.idle.mutter"
    modules = subprocess.check_output([sys.executable, "-c", f"{script}; print(*sys.modules)"])
    assert {b"moderngl", b"glfw", b"numpy", b"PIL"}.isdisjoint(modules.split())
