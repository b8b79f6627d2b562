"""A home folder on a real disk of its own, which is full or read-only."""

import os
import sys
from pathlib import Path

import pytest

from tests.rigs.pictures import wait_for_moving_maze
from tests.rigs.waiting import wait_for
from tests.tools import require

pytestmark = pytest.mark.endurance

_PAGE = 4096
_USERS_OWN = "# mine\n"


class Disk:
    """A tmpfs over the home folder. Only commands that `enter` see it, and it ends with `rig`."""

    def __init__(self, rig, home):
        require("unshare", "nsenter", "mount")
        self._rig, self._home = rig, home
        mount = 'mount -t tmpfs -o size=1m home "$HOME" && echo ready && exec sleep infinity'
        users = [] if os.geteuid() == 0 else ["--user"]
        root = ["--map-root-user"] if users else []
        owner = rig.start("unshare", *root, "--mount", "sh", "-c", mount)
        wait_for(lambda: "ready" in owner.output or owner.poll() is not None, "the disk")
        if owner.poll() is not None:
            pytest.skip(f"this system allows no private mounts: {owner.output}")
        target = f"--target={owner.pid}"
        self.enter = ["nsenter", target, *users, "--preserve-credentials", "--mount", "--root"]

    def shell(self, script):
        return self._rig.run(*self.enter, "sh", "-c", f'cd "$HOME" && {script}')

    def win95maze(self, *words):
        return self._rig.start(*self.enter, sys.executable, "-m", "win95maze", *words)

    def fill(self, spare_pages=0):
        fill = "{ cat /dev/zero >ballast || true; }"
        self.shell(f"{fill} && truncate -s -{spare_pages * _PAGE} ballast")

    def make_read_only(self):
        self._rig.run(*self.enter, "mount", "-o", "remount,bind,ro", self._home)

    def contents(self):
        return self.shell("find . ! -name ballast -print -type f -exec cksum {} ';' | sort")


@pytest.fixture
def disk(xvfb, home):
    disk = Disk(xvfb, home)
    disk.shell(f"printf '{_USERS_OWN}' >.xscreensaver")
    return disk


def test_an_install_that_runs_out_of_room_at_any_step_changes_nothing(disk):
    before = disk.contents()
    for spare_pages in range(20):
        disk.fill(spare_pages)
        install = disk.win95maze("install", "--host", "xscreensaver")
        if install.wait(60) == 0:
            break
        assert "No space left" in install.ends(1)
        assert disk.contents() == before
    assert spare_pages > 3
    install.ends()


def test_an_update_that_runs_out_of_room_can_still_be_uninstalled(disk):
    before = disk.contents()
    disk.win95maze("install", "--host", "xscreensaver").ends()
    installed = disk.contents()
    for spare_pages in range(20):
        disk.fill(spare_pages)
        update = disk.win95maze("install", "--host", "xscreensaver", "--timeout", 77)
        if update.wait(60) == 0:
            break
        assert disk.contents() == installed
    disk.win95maze("uninstall").ends()
    assert disk.contents() == before


def test_an_install_in_a_read_only_home_says_so(disk):
    disk.make_read_only()
    output = disk.win95maze("install", "--host", "xscreensaver").ends(1)
    assert "can't write" in output
    assert "Read-only" in output


@pytest.mark.parametrize(
    ("fault", "host", "cause"),
    [
        (Disk.fill, "xscreensaver", "can't write"),
        (Disk.make_read_only, "xscreensaver", "can't write"),
        (Disk.make_read_only, "hypridle", "can't remove"),
    ],
)
def test_an_uninstall_that_cannot_write_loses_nothing(disk, fault, host, cause):
    disk.win95maze("install", "--host", host).ends()
    installed = disk.contents()
    fault(disk)
    assert cause in disk.win95maze("uninstall").ends(1)
    assert disk.contents() == installed


@pytest.mark.parametrize("words", ["uninstall", "maze", "trace --seconds 9", "doctor"])
def test_output_to_a_full_disk_is_one_line_of_error(xvfb, words):
    with Path("/dev/full").open("w") as full:
        command = xvfb.win95maze(*words.split(), stdout=full)
    assert command.ends(1) == "win95maze: No space left on device\n"


@pytest.mark.parametrize("fault", [Disk.fill, Disk.make_read_only])
def test_the_saver_carries_on_with_nowhere_to_log(xvfb, disk, fault):
    fault(disk)
    saver = disk.win95maze("--fullscreen", "--fps", 10, "--maze", "gone.txt")
    wait_for_moving_maze(xvfb.screenshot)
    saver.terminate()
    assert saver.ends() == ""
    assert disk.shell("find . -type f ! -name ballast") == "./.xscreensaver\n"
