"""Installing for a user when the program came from the .deb or the .rpm."""

import gzip
import subprocess
import sys

import pytest
from linux import entries

from tests.tools import require
from win95maze.desktop.install import packaged
from win95maze.desktop.install.checkup import Checkup
from win95maze.desktop.install.installer import (
    install,
    install_with_menu,
    is_installed,
    take_over,
    uninstall,
)
from win95maze.desktop.install.plan import Fault, folder_of


@pytest.fixture
def python(tmp_path, monkeypatch):
    """The package's Python, which is this one by another name."""
    (path := tmp_path / "python3").write_text(f'#!/bin/sh\nexec {sys.executable} "$@"\n')
    path.chmod(0o755)
    monkeypatch.setattr(packaged, "PYTHON", str(path))
    monkeypatch.setattr("win95maze.desktop.install.installer.is_temporary", lambda python: False)
    return path


@pytest.mark.parametrize("host", ["xfce", "mate", "xscreensaver"])
def test_it_needs_no_root_and_adds_no_entry_of_its_own(python, host, home):
    plan, _ = install_with_menu(host, str(python), None, dry_run=False)
    assert not plan.by_root and not any(fault.as_root for fault in plan.faults)
    assert not list(home.rglob("*.desktop"))


def test_it_takes_over_an_earlier_install_and_turns_nothing_else_on(python, home):
    install_with_menu("xscreensaver", sys.executable, 120, dry_run=False)
    chosen = home / ".xscreensaver"
    before = chosen.read_text()
    take_over(str(python))
    assert str(python) in (folder_of("xscreensaver") / "win95maze").read_text()
    assert not is_installed("none") and chosen.read_text() == before
    assert not install("xscreensaver", str(python), None, dry_run=True)[1]
    assert not any(isinstance(f, Fault) and f.install_for for f in Checkup().about_hosts())
    uninstall("xscreensaver", dry_run=False)
    assert list(home.iterdir()) == []


def test_once_the_package_has_gone_the_launcher_ends_in_silence(python):
    install_with_menu("xscreensaver", str(python), None, dry_run=False)
    python.unlink()
    done = subprocess.run([folder_of("xscreensaver") / "win95maze", "--root"], capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")


def test_the_packages_entries_are_valid_and_start_nothing(tmp_path):
    entries.write(tmp_path)
    require("desktop-file-validate")
    subprocess.run(["desktop-file-validate", *tmp_path.rglob("*.desktop")], check=True)
    assert [path.name for path in tmp_path.iterdir()] == ["usr"]
    assert b"--preset" in gzip.decompress(next(tmp_path.rglob("*.6.gz")).read_bytes()).replace(
        b"\\", b""
    )
