"""The real xsecurelock, MATE and xfconf, after our install."""

import os
import re
import shlex
import subprocess
from pathlib import Path

import pytest

from tests.rigs.bus import as_ordinary_user, start_bus
from tests.rigs.pictures import shows_maze, wait_for_moving_maze
from tests.rigs.rig import Rig
from tests.rigs.waiting import wait_for
from tests.tools import require

pytestmark = pytest.mark.slow_host


@pytest.fixture
def command(win95maze):
    """In a process of its own, as it opens a window, and this one may hold an EGL context."""
    return lambda *words: win95maze(*words).stdout


@pytest.fixture
def session(xvfb, monkeypatch):
    """An X server with a session bus, which our own commands use too."""
    xvfb.variables["XDG_RUNTIME_DIR"] = str(xvfb.folder)
    start_bus(xvfb)
    for name, value in xvfb.variables.items():
        monkeypatch.setenv(name, value)
    return xvfb


def test_xsecurelock_shows_a_moving_maze(odd_home, command, xvfb):
    require("xsecurelock")
    command("install", "--host", "xsecurelock")
    locker = xvfb.start(*as_ordinary_user(), "sh", "-pc", ". ~/.xprofile; exec xsecurelock")
    wait_for_moving_maze(xvfb.screenshot)
    locker.terminate()
    wait_for(lambda: not shows_maze(xvfb.screenshot()), "the desktop")
    assert "Traceback" not in locker.output


def test_mate_shows_a_moving_maze_once_the_link_is_made(odd_home, session, command):
    require("mate-screensaver", "gsettings")
    if os.geteuid() != 0:
        pytest.skip("only root can make the link that MATE needs")
    session.run("gsettings", "set", "org.mate.screensaver", "lock-enabled", "false")
    output = command("install", "--host", "mate")
    _, *make_link = shlex.split(re.search("sudo ln .*", output)[0])
    link = Path(make_link[-1])
    assert not link.is_symlink(), "root has a real install, which this test would disturb"
    subprocess.run(make_link, check=True)
    try:
        assert "stay black" not in command("install", "--host", "mate")
        start_bus(session, "DBUS_SYSTEM_BUS_ADDRESS")
        session.start("mate-screensaver", "--no-daemon", env={"XDG_CURRENT_DESKTOP": "MATE"})
        query = ("mate-screensaver-command", "--query")
        wait_for(lambda: "inactive" in session.run(*query, check=False), "the daemon")
        session.run(*shlex.split(re.search("Try it now: +(.*)", output)[1]))
        wait_for_moving_maze(session.screenshot)
        session.run("mate-screensaver-command", "--deactivate")
        wait_for(lambda: not shows_maze(session.screenshot()), "the desktop")
        assert f"sudo rm {link}" in command("uninstall")
    finally:
        link.unlink()


def test_mate_settings_go_back_unless_chosen_since(session, command):
    require("mate-screensaver", "gsettings")

    def settings():
        keys = [("org.mate.screensaver", "mode"), ("org.mate.screensaver", "themes")]
        keys.append(("org.mate.session", "idle-delay"))
        return [session.run("gsettings", "get", *key).strip() for key in keys]

    session.run("gsettings", "set", "org.mate.screensaver", "themes", "['a', 'b']")
    before = settings()
    command("install", "--host", "mate", "--timeout", 61)
    assert settings() == ["'single'", "['screensavers-win95maze-mate']", "2"]
    assert "nothing to change" in command("install", "--host", "mate")
    session.run("gsettings", "set", "org.mate.session", "idle-delay", "9")
    command("uninstall")
    assert settings() == [*before[:2], "9"]


def test_mate_settings_are_written_from_outside_a_session_too(command, tmp_path):
    require("mate-screensaver", "gsettings", "dbus-run-session")
    command("install", "--host", "mate")
    assert Rig(tmp_path).run("gsettings", "get", "org.mate.screensaver", "mode") == "'single'\n"


def test_xfce_settings_in_the_real_xfconf(session, command):
    require("xfconf-query")
    query = ("xfconf-query", "--channel", "xfce4-screensaver")

    def themes(*words):
        return session.run(*query, "--property", "/saver/themes/list", *words)

    themes("--create", "--type=string", "--set=one", "--type=string", "--set=two")
    before = session.run(*query, "--list"), themes()
    command("install", "--host", "xfce", "--timeout", "3m")
    listing = session.run(*query, "--list", "--verbose")
    assert re.search(r"/saver/mode +2\n", listing)
    assert re.search(r"/saver/idle-activation/delay +3\n", listing)
    assert themes().endswith("with 1 items:\n\nscreensavers-win95maze-xfce\n")
    assert "nothing to change" in command("install", "--host", "xfce")
    command("uninstall")
    assert (session.run(*query, "--list"), themes()) == before
