"""The entry in the system's menu."""

import configparser
import plistlib
import subprocess
import sys

import pytest
from PIL import Image

from tests.rigs.waiting import wait_for
from tests.tools import require
from win95maze.desktop.install import menu
from win95maze.desktop.install.installer import installed_hosts, is_installed
from win95maze.desktop.install.plan import folder_of

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it would change this desktop")


def spy(tmp_path):
    notes = tmp_path / "arguments"
    (folder_of("none") / "win95maze").write_text(f'#!/bin/sh\necho "$@" >{notes}\n')
    return lambda: wait_for(lambda: notes.exists() and notes.read_text(), "the launcher")


def test_host_none_adds_only_a_valid_entry_and_its_icon(command, odd_home, tmp_path):
    require("desktop-file-validate", "gio")
    command("install", "--host", "none")
    assert installed_hosts() == []
    path = odd_home / ".local/share/applications/win95maze.desktop"
    assert subprocess.check_output(["desktop-file-validate", path]) == b""
    entry = configparser.ConfigParser(interpolation=None)
    entry.read(path, "utf-8")
    assert entry["Desktop Action Preview"]["Exec"].endswith(" --fullscreen")
    assert entry["Desktop Action Play"]["Exec"].endswith(" play")
    assert entry["Desktop Action PhotoFrame"]["Exec"].endswith(" frame")
    with Image.open(entry["Desktop Entry"]["Icon"].replace("\\\\", "\\")) as icon:
        assert icon.size == (256, 256)
    arguments = spy(tmp_path)
    subprocess.run(["gio", "launch", path], check=True)
    assert arguments() == "settings\n"
    command("uninstall", "--host", "none")
    assert not (odd_home / ".local").exists()


def test_it_comes_with_any_host_and_goes_with_the_last(command, home):
    for host in ("xscreensaver", "hypridle"):
        command("install", "--host", host)
    command("uninstall", "--host", "hypridle")
    assert is_installed("none")
    command("uninstall", "--host", "xscreensaver")
    assert list(home.iterdir()) == []


def test_on_macos_it_is_an_app(command, odd_home, tmp_path, monkeypatch):
    monkeypatch.setattr(menu, "sys", type("sys", (), {"platform": "darwin"}))
    monkeypatch.setattr("platform.machine", lambda: "arm64")
    command("install", "--host", "none")
    assert "nothing to change" in command("install", "--host", "none")
    contents = odd_home / "Applications/Win95 Maze.app/Contents"
    facts = plistlib.loads((contents / "Info.plist").read_bytes())
    assert facts["LSArchitecturePriority"] == ["arm64"]
    with Image.open(contents / f"Resources/{facts['CFBundleIconFile']}.icns") as icon:
        assert icon.format == "ICNS"
    arguments = spy(tmp_path)
    subprocess.run([contents / "MacOS" / facts["CFBundleExecutable"]], check=True)
    assert arguments() == "settings\n"
    command("uninstall")
    assert list(odd_home.iterdir()) == []


def test_if_it_cannot_be_made_the_screensaver_is_not_installed_either(command, write, snapshot):
    write(".local/share/applications", "a file where a folder should be")
    before = snapshot()
    assert "can't write" in command("install", "--host", "xscreensaver", status=2)
    assert snapshot() == before
