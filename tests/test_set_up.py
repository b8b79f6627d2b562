"""The scripts that a newcomer runs first."""

import importlib.util
import subprocess
import sys

import environment
import pytest
import system_packages
from PIL import Image

from tests.rigs.pictures import shows_maze, wait_for_moving_maze

# The environment that is running these tests stands in for a new one.
_RUN = """
import sys, environment
def prepare(folder, extras):
    print("extras:", extras, file=sys.stderr)
    return sys.executable
environment.prepare = prepare
import run
sys.exit(run.main(sys.argv[1:]))
"""


@pytest.fixture(autouse=True)
def scripts_on_the_path(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(environment.ROOT / "scripts"))


@pytest.fixture
def run(tmp_path):
    def run(*words, script=_RUN):
        command = [sys.executable, "-c", script, *words]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)

    return run


@pytest.mark.parametrize("words", [[], ["--fullscreen"]])
def test_with_no_display_it_saves_a_picture(run, tmp_path, words):
    picture = tmp_path / "win95maze.png"
    assert str(picture) in run(*words, "--resolution", "160x120", "--seed", "1").stdout
    assert shows_maze(Image.open(picture).convert("RGB"))


@pytest.mark.parametrize(
    "words", ["maze --json", "--size 3x3 maze --json", "--size 3x3 -h", "--version"]
)
def test_commands_and_help_need_no_display(run, tmp_path, words):
    assert run(*words.split()).stdout.startswith(("{", "usage", "win95maze 1."))
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("name", "extras"), [("a.png", ""), ("a.mp4", "video"), ("A.WEBM", "video")]
)
def test_the_encoders_are_installed_only_for_a_video(run, name, extras):
    assert run("render", name, "--help").stderr == f"extras: {extras}\n"


def test_ending_the_script_ends_the_maze(xvfb):
    script = xvfb.start(sys.executable, "-c", _RUN, "--fullscreen", "--fps", 10)
    wait_for_moving_maze(xvfb.screenshot)
    script.terminate()
    script.ends()


@pytest.mark.parametrize("script", ["run", "check", "check_hosts", "install_screensaver"])
def test_an_old_python_is_named(run, script):
    result = run(script=f"import sys; sys.version_info = (3, 8); import {script}")
    assert result.stderr.startswith("win95maze needs Python 3.11")


def test_an_environment_whose_python_was_upgraded_is_made_again(tmp_path, monkeypatch):
    titles = []
    monkeypatch.setattr(system_packages, "install", lambda packages: None)
    monkeypatch.setattr(environment, "_step", lambda title, *command: titles.append(title))
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path], check=True)
    (tmp_path / "bin/pip").touch()  # The launcher stays; its library was the old version's.
    environment.prepare(tmp_path)
    assert titles == [f"Making {tmp_path}", "Installing win95maze"]


def test_missing_packages_are_named_for_this_python_and_not_on_standard_output(monkeypatch, capfd):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    monkeypatch.setattr(system_packages.shutil, "which", lambda name: name)
    monkeypatch.setattr(system_packages.os, "geteuid", lambda: 1000)
    monkeypatch.setattr(system_packages, "_is_installed", lambda package: False)
    monkeypatch.setattr(system_packages, "_agrees", lambda question: False)
    system_packages.install()
    output, errors = capfd.readouterr()
    assert output == ""
    assert "sudo apt-get install libgl1 " in errors
    assert f"python3.{sys.version_info.minor}-venv" in errors
