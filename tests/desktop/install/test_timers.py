"""Reading the desktops' own timers, and refusing where the lock can't be promised."""

import os
import subprocess

import pytest

from tests.rigs.bus import start_bus
from tests.rigs.rig import Rig
from tests.rigs.waiting import wait_for
from tests.tools import require
from win95maze.desktop.idle import timers
from win95maze.desktop.idle.timers import daemons, desktops
from win95maze.desktop.install import hosts
from win95maze.desktop.install.plan import folder_of

OMARCHY_3 = """
listener {
    timeout = 150                                             # 2.5min
    on-timeout = pidof hyprlock || omarchy-launch-screensaver
}
listener {
    timeout = 152
    on-timeout = omarchy-system-lock
}
"""


def lock_times(found):
    return [
        timer.seconds + action.delay for timer in found for action in timer.actions if action.locks
    ]


@pytest.fixture
def hyprland(monkeypatch):
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "Hyprland")


@pytest.mark.parametrize(
    ("line", "event"),
    [
        ("swaylock -f --clock", "locks"),
        ("loginctl lock-session", "locks"),
        ("pidof hyprlock || hyprlock", "locks"),
        ("~/.config/sway/Lock.sh", "locks"),
        ("swaymsg 'output * dpms off'", "turns off"),
        ("pgrep swaylock && swaymsg output \\* power off", "turns off"),
        ("""hyprctl dispatch 'hl.dsp.dpms({ action = "disable" })'""", "turns off"),
        ("niri msg action power-off-monitors", "turns off"),
        ("wlopm --off '*'", "turns off"),
        ("pidof hyprlock || omarchy-launch-screensaver", "runs"),
        ("notify-send 'Locking soon'", "runs"),
        ("brightnessctl -s set 10", "runs"),
        ("flock /tmp/a peaclock", "runs"),
        ("swaylock -f && systemctl suspend", "runs"),
    ],
)
def test_only_a_lock_or_a_screen_off_is_ours_to_run(line, event, write):
    write(".config/hypr/hypridle.conf", f"listener {{\n timeout = 300\n on-timeout = {line}\n}}\n")
    [timer] = daemons.hypridle()
    assert timer.event.endswith(event)
    assert len(timer.actions) == (event != "runs")


def test_hypridles_variables_and_comments_are_read_as_it_reads_them(write, tmp_path):
    config = f"""
        $note = touch {tmp_path}/lock##1 # Mine
        listener {{
            timeout = 30
            on-timeout = $note
        }}
        # listener {{
        #     timeout = 20
        # }}
        listener {{
            timeout = 600
        }}
    """
    write(".config/hypr/hypridle.conf", config)
    lock, other = daemons.hypridle()
    assert (lock.seconds, other.seconds) == (30, 600)
    lock.actions[0].run()
    wait_for((tmp_path / "lock#1").exists, "the command")


@pytest.mark.parametrize("host", ["swayidle", "hypridle"])
def test_the_wait_is_read_back_from_a_daemons_file(host, command, odd_home):
    command("install", "--host", host, "--timeout", 77)
    assert daemons.installed_wait(host) == 77


@pytest.mark.parametrize(
    ("own", "systems", "due"),
    [
        ("", "", [305]),
        ("Timeout=2\nLockGrace=30", "", [150]),
        ("Autolock=false", "", []),
        ("Lock=false", "", []),
        ("", "Autolock=false", []),
        ("Autolock=true", "Autolock=false", [305]),
    ],
)
def test_kde_is_locked_only_if_it_would_lock(own, systems, due, write, home, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_DIRS", f"{home}/distribution:/etc/xdg")
    write(".config/kscreenlockerrc", f"[Daemon]\n{own}\n")
    write("distribution/kscreenlockerrc", f"[Daemon]\n{systems}\n")
    assert lock_times(desktops.kde()) == due


@pytest.mark.usefixtures("hyprland")
@pytest.mark.parametrize(
    ("host", "file", "text", "wait"),
    [
        ("hypridle", ".config/hypr/hypridle.conf", OMARCHY_3, 75),
        ("wayland", ".config/omarchy/shell.json", '{"idle": {"lock": 200}}', 100),
        ("wayland", ".config/omarchy/shell.json", "{}", 150),
    ],
)
def test_omarchy_is_refused_until_its_own_saver_is_off(
    host, file, text, wait, command, write, snapshot
):
    write(file, text)
    before = snapshot()
    for flags in ((), ("--dry-run",)):
        assert "omarchy-toggle-screensaver" in command("install", "--host", host, *flags, status=1)
    assert snapshot() == before
    write(".local/state/omarchy/toggles/screensaver-off", "")
    assert f"starts after {wait} idle seconds" in command("install", "--host", host)


@pytest.mark.usefixtures("hyprland")
def test_omarchy_4_is_watched_and_not_locked_while_it_is_to_stay_awake(
    write, tmp_path, monkeypatch
):
    write(".config/omarchy/shell.json", '{"idle": {"screensaver": 0}}')
    (tmp_path / "hypridle").touch(0o755)  # Left from Omarchy 3.
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-1")
    assert hosts.detect_host() == "wayland"
    assert lock_times(timers.of_other_wayland()) == [300]
    write(".local/state/omarchy/indicators/stay-awake", "")
    assert lock_times(timers.of_other_wayland()) == []


@pytest.mark.usefixtures("hyprland")
@pytest.mark.parametrize("text", ["{", "[]", '{"idle": {"screensaver": "soon"}}'])
def test_an_omarchy_file_that_cannot_be_read_is_named(text, command, write):
    write(".config/omarchy/shell.json", text)
    assert "shell.json when the screen locks" in command("install", "--host", "wayland", status=2)


def test_lxqt_is_refused_while_it_exempts_fullscreen_windows(command, write, monkeypatch):
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "LXQt")
    text = "[General]\nenableIdlenessWatcher=true\ndisableIdlenessWhenFullscreen={}\n"
    write(".config/lxqt/lxqt-powermanagement.conf", text.format("true"))
    assert "Untick that option" in command("install", "--host", "x11", status=1)
    write(".config/lxqt/lxqt-powermanagement.conf", text.format("false"))
    assert "Installed for x11" in command("install", "--host", "x11")


@pytest.mark.usefixtures("hyprland")
def test_hyprlands_lua_file_wins_and_gets_lua(command, write, odd_data_home):
    require("lua5.4")
    older, mine = write(".config/hypr/hyprland.conf", "# Older\n"), "-- Mine\n"
    path = write(".config/hypr/hyprland.lua", mine)
    command("install", "--host", "wayland", "--timeout", 42)
    (folder_of("wayland") / "win95maze").write_text('#!/bin/sh\necho "$@"\n')
    api = "hl = {exec_cmd = os.execute, on = function(e, f) assert(e == 'hyprland.start') f() end}"
    assert subprocess.check_output(["lua5.4", "-e", api, path]) == b"watch --timeout 42\n"

    path.write_text(path.read_text() + mine)
    command("uninstall")
    assert (path.read_text(), older.read_text()) == (2 * mine, "# Older\n")


@pytest.mark.slow_host
def test_on_wayland_the_wait_comes_before_xfces_own_saver(tmp_path, monkeypatch, command):
    require("xfconf-query")
    with Rig(tmp_path) as rig:
        start_bus(rig)
        for name, value in {**rig.variables, "XDG_CURRENT_DESKTOP": "XFCE"}.items():
            monkeypatch.setenv(name, value)
        assert "after 150 idle seconds" in command("install", "--host", "wayland", "--dry-run")
        desktops.XFCE_DELAY.write("2")
        assert "after 60 idle seconds" in command("install", "--host", "wayland", "--dry-run")
