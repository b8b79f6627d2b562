"""`scripts/install_screensaver.py`, from a clone that is then deleted."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import install_screensaver
import pytest

from win95maze.base.folders import data_folder
from win95maze.desktop.install.plan import folder_of

ROOT = Path(__file__).parents[3]


@pytest.mark.parametrize("variable", [None, "XDG_DATA_HOME"])
def test_the_environment_lies_with_our_other_data(variable, monkeypatch, tmp_path):
    if variable:
        monkeypatch.setenv(variable, str(tmp_path))
    assert install_screensaver.lasting_folder().parent == data_folder()


@pytest.mark.slow_host
def test_the_screensaver_outlives_the_clone(home, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(home := home / "Zoë's home"))
    home.mkdir()
    clone = shutil.copytree(ROOT, tmp_path / "a clone", ignore=shutil.ignore_patterns(".*"))
    command = [sys.executable, "scripts/install_screensaver.py", "--host", "xscreensaver"]
    output = subprocess.check_output(
        command, cwd=clone, text=True, env={**os.environ, "PATH": os.defpath}
    )
    shutil.rmtree(clone)
    launcher = folder_of("xscreensaver") / "win95maze"
    subprocess.run([launcher, "render", tmp_path / "a.png", "--resolution", "64x48"], check=True)
    subprocess.run(re.search("To undo: +(.*)", output)[1], shell=True, check=True, cwd=home)
    assert not (home / ".xscreensaver").exists()
