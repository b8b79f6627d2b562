"""What we write for each host, read back as that host's documentation says that it reads it."""

import os
import plistlib
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from tests.rigs.rig import Rig
from tests.rigs.waiting import wait_for
from tests.tools import require
from win95maze.desktop.idle.timers import desktops
from win95maze.desktop.install import hosts
from win95maze.desktop.install.hosts import HOSTS
from win95maze.desktop.install.plan import Request, folder_of

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it would change this desktop")


@pytest.fixture
def spy(tmp_path):
    """Replace a host's launcher with one that notes its arguments, and return a way to get them."""

    def replace(host):
        notes = tmp_path / "arguments"
        (folder_of(host) / "win95maze").write_text(f'#!/bin/sh\necho "$@" >{notes}\n')
        return lambda: wait_for(
            lambda: notes.exists() and notes.read_text(), "the launcher"
        ).split()

    return replace


def text_planned(host, ending, timeout=None):
    plan = HOSTS[host](Request(host, sys.executable, timeout, timeout))
    return next(change.value for change in plan.changes if change.resource.path.endswith(ending))


def test_xsecurelock_gets_an_absolute_path_from_the_profile(command, odd_data_home, odd_home):
    command("install", "--host", "xsecurelock", "--timeout", "2m")
    script = 'xset() { echo "$@"; }; . ~/.xprofile; printenv XSECURELOCK_SAVER'
    output = subprocess.check_output(["sh", "-c", script], text=True)
    assert output == f"s 120\n{folder_of('xsecurelock')}/win95maze\n"


@pytest.mark.usefixtures("only_locker")
@pytest.mark.parametrize("place", ["home", "odd_home", "odd_data_home"])
def test_hypridle_gets_a_listener(place, request, command, write, spy, tmp_path, monkeypatch):
    request.getfixturevalue(place)
    mine = "listener {\n    timeout = 240 # lock\n    on-timeout = loginctl lock-session\n}\n"
    path = write(".config/hypr/hypridle.conf", mine)
    command("install", "--host", "hypridle")
    # In hyprlang, # starts a comment unless doubled, $NAME is a variable and {{ }} is arithmetic.
    ours = re.sub(r"##|#.*", lambda m: "#" * (m[0] == "##"), path.read_text().removeprefix(mine))
    assert not re.search(r"\$\w|\{\{|\\$", ours, re.MULTILINE)
    keys, ending = (
        dict(line.strip().split(" = ", 1) for line in body.splitlines())
        for body in re.findall(r"^listener \{\n(.*?)^\}", ours, re.MULTILINE | re.DOTALL)
    )
    assert list(keys) == ["timeout", "on-timeout"]
    assert list(ending) == ["timeout", "on-timeout", "on-resume"]
    assert keys["timeout"] == "120"

    arguments = spy("hypridle")
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
    subprocess.run(["sh", "-c", keys["on-timeout"]], check=True)
    assert arguments() == ["--fullscreen"]


def test_hypridles_sourced_files_are_read_and_a_loop_of_them_is_no_harm(command, write):
    write(".config/hypr/hypridle.conf", "source = parts/*.conf # mine\n")
    write(".config/hypr/parts/lock.conf", "source = ~/.config/hypr/hypridle.conf\ntimeout = 150\n")
    assert "after 75 idle seconds" in command("install", "--host", "hypridle")


@pytest.mark.parametrize(
    ("files", "wait"),
    [
        ({}, 150),
        ({"kscreenlockerrc": "[Daemon]\nTimeout[$i] = 2\n"}, 60),
        ({"kscreenlockerrc": "[Daemon]\r\nAutolock=False\r\nTimeout=1\r\n"}, 240),
        ({"kscreenlockerrc": "junk\n[Daemon]\nTimeout=soon\n=\n"}, 150),
        ({"powerdevilrc": "[AC][Display]\nDimDisplayIdleTimeoutSec=60\n"}, 48),
        ({"powermanagementprofilesrc": "[AC][DPMSControl]\nidleTime=100\n"}, 50),
    ],
)
def test_the_wait_comes_before_kdes_timers(files, wait, command, write, monkeypatch):
    monkeypatch.setattr(desktops, "supplies", lambda: (False,))
    for name, text in files.items():
        write(f".config/{name}", text)
    output = command("install", "--host", "kde", "--dry-run")
    assert f"starts after {wait} idle seconds" in output
    assert "before the maze would start" not in output


def test_a_wait_that_the_lock_overtakes_is_named(command):
    output = command("install", "--host", "kde", "--timeout", "5m")
    assert "! the screen locks after 300 idle seconds, before the maze would start" in output


def test_sway_with_an_i3_config_keeps_it(command, write, home, monkeypatch):
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "sway")
    path = write(".config/i3/config", "# Mine\n")
    command("install", "--host", "wayland")
    assert " watch --timeout " in path.read_text()
    assert not (home / ".config/sway").exists()


def test_labwc_keeps_its_own_autostart(command, write, spy, monkeypatch):
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "labwc:wlroots")
    path = write(".config/labwc/autostart", "echo mine")
    command("install", "--host", "wayland", "--timeout", 42)
    arguments = spy("wayland")
    assert subprocess.check_output(["sh", path]) == b"mine\n"
    assert arguments() == ["watch", "--timeout", "42"]


@pytest.mark.parametrize("host", ["gnome", "cinnamon", "kde", "wayland", "x11"])
def test_the_watcher_starts_at_login(host, command, odd_home, spy):
    require("desktop-file-validate", "gio")
    assert "does not lock" in command("install", "--host", host, "--timeout", 42)
    entry = odd_home / f".config/autostart/win95maze-{host}.desktop"
    subprocess.run(["desktop-file-validate", entry], check=True)
    arguments = spy(host)
    subprocess.run(["gio", "launch", entry], check=True)
    assert arguments() == ["watch", "--timeout", "42"]


@pytest.mark.parametrize("host", ["mate", "xfce"])
def test_a_theme_is_a_valid_entry_that_names_the_link_to_be_made(host, command, odd_home, tmp_path):
    require("desktop-file-validate")
    entry = tmp_path / "theme.desktop"
    entry.write_text(text_planned(host, ".desktop"))
    subprocess.run(["desktop-file-validate", entry], check=True)
    output = command("install", "--host", host, "--dry-run")
    *_, launcher, link = shlex.split(re.search("sudo ln .*", output)[0])
    assert "stay black" in output
    assert launcher == str(folder_of(host) / "win95maze")
    assert f"\nExec={link} --root\n" in entry.read_text()
    assert "\nCategories=Screensaver;\n" in entry.read_text()


def test_macos_gets_a_launch_agent(command, odd_home, tmp_path, monkeypatch):
    launchctl = tmp_path / "launchctl"
    launchctl.write_text(
        f"#!/bin/sh\ncd {tmp_path}\n"
        "case $1 in print) exec test -f loaded;; bootstrap) touch loaded;; *) rm loaded;; esac\n"
        'printf "%s\\n" "$*" >>calls\n'
    )
    launchctl.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    for timeout in ("1m", "2m", "2m"):
        command("install", "--host", "macos", "--timeout", timeout)
    (path,) = (odd_home / "Library/LaunchAgents").iterdir()
    job = plistlib.loads(path.read_bytes())
    launcher = str(folder_of("macos") / "win95maze")
    assert job["ProgramArguments"] == [launcher, "watch", "--timeout", "120"]
    assert (job["Label"], job["RunAtLoad"]) == (path.stem, True)
    command("uninstall")
    load, unload = f"bootstrap gui/{os.getuid()} {path}", f"bootout gui/{os.getuid()}/{path.stem}"
    assert (tmp_path / "calls").read_text().splitlines() == [load, unload, load, unload]


@pytest.mark.parametrize(
    ("sway_config", "added"),
    [
        ("# exec swayidle\n", True),
        ("exec swayidle -w \\\n  timeout 10 dim timeout 100 swaylock\n", False),
    ],
)
def test_sway_is_told_to_start_swayidle_unless_it_does(sway_config, added, command, write):
    require("swayidle")
    path = write(".config/sway/config", sway_config)
    output = command("install", "--host", "swayidle")
    assert ("\nexec swayidle -w\n" in path.read_text()) == added
    assert f"after {300 if added else 50} idle seconds" in output
    command("uninstall")
    assert path.read_text() == sway_config


def test_a_running_swayidle_is_detected_and_its_own_file_is_used(command, home, tmp_path):
    words = ["swayidle", "-c", "read line", "-C", home / "idle.conf", "timeout", "80", "lock"]
    with Rig(tmp_path) as rig:
        rig.start(*words, executable=shutil.which("sh"), stdin=subprocess.PIPE)
        wait_for(lambda: hosts.detect_host() == "swayidle")
        command("install")
    assert "\ntimeout 40 " in (home / "idle.conf").read_text()


@pytest.mark.parametrize(
    ("variables", "programs", "host"),
    [
        ({"XDG_CURRENT_DESKTOP": "ubuntu:GNOME", "WAYLAND_DISPLAY": "w"}, "xscreensaver", "gnome"),
        ({"XDG_CURRENT_DESKTOP": "Hyprland", "WAYLAND_DISPLAY": "w"}, "hypridle", "hypridle"),
        ({"XDG_CURRENT_DESKTOP": "Hyprland", "WAYLAND_DISPLAY": "w"}, "swayidle", "wayland"),
        ({"XDG_CURRENT_DESKTOP": "KDE", "WAYLAND_DISPLAY": "w"}, "swayidle", "kde"),
        ({"XDG_CURRENT_DESKTOP": "KDE"}, "xscreensaver", "kde"),
        ({"XDG_CURRENT_DESKTOP": "X-Cinnamon"}, "xscreensaver", "cinnamon"),
        ({"XDG_CURRENT_DESKTOP": "COSMIC", "WAYLAND_DISPLAY": "w", "DISPLAY": ":1"}, "", "wayland"),
        ({"XDG_CURRENT_DESKTOP": "Budgie:GNOME", "DISPLAY": ":0"}, "", "x11"),
        ({"XDG_CURRENT_DESKTOP": "XFCE", "DISPLAY": ":0"}, "", "x11"),
        ({"XDG_CURRENT_DESKTOP": "MATE"}, "xscreensaver mate-screensaver", "mate"),
        ({"XDG_CURRENT_DESKTOP": "XFCE"}, "xscreensaver xfce4-screensaver", "xfce"),
        ({"XDG_CURRENT_DESKTOP": "XFCE"}, "xscreensaver", "xscreensaver"),
        ({"XDG_CURRENT_DESKTOP": "i3"}, "xsecurelock", "xsecurelock"),
        ({}, "", None),
    ],
)
def test_detection(variables, programs, host, tmp_path, monkeypatch):
    for name in programs.split():
        (tmp_path / name).touch(0o755)
    for name in ("SWAYSOCK", "HYPRLAND_INSTANCE_SIGNATURE"):
        monkeypatch.delenv(name, raising=False)
    for name, value in {**variables, "PATH": str(tmp_path)}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(hosts, "running", lambda name: [])
    assert hosts.detect_host() == host
