"""Installs that earlier versions made, rebuilt from the records that those versions wrote."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest

from tests.rigs.rig import Rig
from tests.rigs.waiting import wait_for
from win95maze.desktop.install.checkup import Checkup
from win95maze.desktop.install.installer import installed_hosts
from win95maze.desktop.install.record import VERSION, Record, record_path
from win95maze.desktop.install.resources import Resource
from win95maze.desktop.programs import running

FIXTURES = Path(__file__).parent / "fixtures"
OLD_INSTALLS = [
    ("xscreensaver", "record-1.json", False),
    ("hypridle", "hypridle-1.json", True),
    ("swayidle", "swayidle-kde-1.json", True),
    ("hypridle", "hypridle-released-1.json", False),
    ("swayidle", "swayidle-kde-released-1.json", False),
]
"""Each one's host and record, and whether it is unsafe."""

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it would change this desktop")


@pytest.fixture
def old_install(home, write):
    """Make an old install. Return the user's files as they were before it."""

    def make(host, name):
        text = (FIXTURES / name).read_text().replace("/home/user", str(home))
        text = text.replace("/opt/python", sys.executable)
        steps = msgspec.convert(json.loads(text), Record).steps
        for step in steps:
            step.resource.write(step.after)
        write(record_path(host), text)
        return {
            Path(step.resource.path): step.before.encode(errors="surrogateescape")
            for step in steps
            if step.before is not None
        }

    return make


def files():
    return {path: path.read_bytes() for path in Path.home().rglob("*") if path.is_file()}


def findings():
    return str(list(Checkup().about_hosts()))


@pytest.mark.parametrize(("host", "name", "is_unsafe"), OLD_INSTALLS)
def test_it_is_flagged_if_unsafe_and_uninstalls_whole(host, name, is_unsafe, old_install, command):
    before = old_install(host, name)
    assert ("UNSAFE" in findings()) == is_unsafe
    command("uninstall")
    assert files() == before
    assert not list(Path.home().rglob("*win95maze*"))


@pytest.mark.parametrize(("host", "name"), [each[:2] for each in OLD_INSTALLS[1:3]])
def test_installing_again_mends_an_unsafe_one(host, name, old_install, command):
    before = old_install(host, name)
    command("install", "--host", host)
    assert "UNSAFE" not in findings() and "has changed" not in findings()
    assert json.loads(record_path(host).read_text())["version"] == VERSION
    command("uninstall")
    assert files() == before


def test_an_unsafe_one_is_flagged_even_where_it_cannot_be_planned(old_install):
    [config] = old_install("hypridle", "hypridle-1.json")
    config.write_text(config.read_text().replace("# win95maze: end\n", ""))
    assert "UNSAFE" in findings() and "put that back" in findings()


def test_the_kde_host_takes_the_place_of_swayidle(old_install, command, home, tmp_path):
    before = old_install("swayidle", "swayidle-kde-1.json")
    with Rig(tmp_path) as rig:
        rig.start("swayidle", executable=shutil.which("cat"), stdin=subprocess.PIPE)
        wait_for(lambda: running("swayidle"))
        command("install", "--host", "kde")
    assert installed_hosts() == ["kde"]
    assert before.items() <= files().items()
    assert " watch " in (home / ".config/autostart/win95maze-kde.desktop").read_text()
    command("uninstall")
    assert files() == before


@pytest.mark.parametrize("verb", ["install", "uninstall"])
def test_a_newer_record_is_never_overwritten(verb, old_install, command):
    old_install("hypridle", "hypridle-released-1.json")
    path = record_path("hypridle")
    path.write_text(json.dumps({**json.loads(path.read_text()), "version": VERSION + 1}))
    before = files()
    assert "from a later win95maze" in command(verb, "--host", "hypridle", status=2)
    assert files() == before


def test_every_resource_of_version_1_is_still_read():
    stored = json.loads((FIXTURES / "places-1.json").read_text())
    resources = msgspec.convert(stored, list[Resource])
    assert msgspec.to_builtins(resources) == stored
    assert {type(resource) for resource in resources} == set(Resource.__args__)
