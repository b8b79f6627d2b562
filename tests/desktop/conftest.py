import fcntl
import os
import stat
from pathlib import Path

import psutil
import pytest

from tests.rigs.waiting import wait_for
from win95maze.cli import main

ODD_NAME = 'Zoë\'s "$HOME" 100%  #1 `x` \\n {{迷路}}'


@pytest.fixture
def command(capsys):
    """Run the command in this process, which is quicker. Return all that it printed."""

    def run(*words, status=0):
        assert main([str(word) for word in words]) == status, capsys.readouterr()
        return "".join(capsys.readouterr())

    return run


@pytest.fixture
def snapshot():
    """Everything in the home folder."""

    def content(path):
        if path.is_symlink():
            return os.readlink(path)  # noqa: PTH115
        return stat.S_IMODE(path.stat().st_mode), path.is_file() and path.read_bytes()

    return lambda: {path: content(path) for path in Path.home().rglob("*")}


@pytest.fixture
def odd_home(home, monkeypatch):
    (home / ODD_NAME).mkdir()
    monkeypatch.setenv("HOME", str(home / ODD_NAME))
    return home / ODD_NAME


@pytest.fixture
def odd_data_home(odd_home, monkeypatch):
    """Outside the home folder, so that no `~` can stand in for the odd name."""
    folder = odd_home.with_name(f"{ODD_NAME} data")
    monkeypatch.setenv("XDG_DATA_HOME", str(folder))
    return folder


@pytest.fixture
def write(home):
    def write(name, content):
        path = Path.home() / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


def _lockers():
    return [each for each in psutil.process_iter(["name"]) if each.info["name"] == "swaylock"]


@pytest.fixture
def only_locker(tmp_path_factory):
    """Our start script sees any swaylock of this user's, so such tests must take turns."""
    with (tmp_path_factory.getbasetemp().parent / "swaylock.lock").open("w") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        wait_for(lambda: not _lockers(), "the last test's locker to be reaped")
        yield
