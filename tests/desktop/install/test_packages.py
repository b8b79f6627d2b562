"""The .deb: on minimal systems, under qemu for Arm, and through a real idle on two desktops."""

import os
import re
import subprocess
import time

import numpy as np
import pytest

from tests.desktop.install.test_desktops import is_locked, mazes, move_mouse, wait_for_maze
from tests.engine.render.test_drivers import CROWDED, EXTRAS, TEXTURED_MODEL, WORLDS
from tests.rigs import debian, packages
from tests.rigs.desktops import DESKTOPS, logged_in
from tests.rigs.drivers import DRIVERS, RASPBERRY_PI, probe_here, probe_on_arm
from tests.rigs.waiting import wait_for
from win95maze.desktop.install import packaged

pytestmark = [
    pytest.mark.slow_host,
    pytest.mark.skipif(os.geteuid() != 0, reason="only root can build and enter a Debian tree"),
]
SCENES = {"flat": CROWDED | EXTRAS, "textured": CROWDED | {"model": TEXTURED_MODEL}}


@pytest.fixture(scope="module")
def deb(tmp_path_factory):
    return packages.built(tmp_path_factory.mktemp("amd64"), "amd64")


@pytest.fixture(scope="module")
def arm(tmp_path_factory):
    folder = tmp_path_factory.mktemp("arm64")
    return packages.ArmDebian(folder, packages.built(folder, "arm64"))


@pytest.mark.parametrize("release", ["bookworm", "trixie"])
def test_it_runs_on_a_minimal_debian_and_leaves_nothing_behind(deb, release, tmp_path):
    system = packages.MinimalDebian(tmp_path, release)
    packages.install_in(system, deb)
    script = """
        test -z "$(command -v python3)"
        cd; mkdir photos; echo 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3' >model.obj
        export PYTHONHOME=/nowhere
        win95maze render photos/a.jpg --resolution 320x180 --preset garden
        win95maze render a.webp --resolution 320x180 --seconds 1 --preset gallery --pictures photos
        win95maze render a.png --resolution 320x180 --solid-model model.obj
        win95maze render a.gif --seconds 1 --mode teapot
        /usr/lib/win95maze/bin/python3 -c 'import fast_simplification, glfw, miniaudio, pillow_heif'
    """
    done = system.run("sh", "-ec", script)
    assert done.returncode == 0, done.stderr
    metainfo = next(system.path.glob("usr/share/metainfo/*Maze*"))
    entries = list(system.path.glob("usr/share/applications/*Maze*"))
    subprocess.run(["appstreamcli", "validate", "--no-net", metainfo], check=True)
    subprocess.run(["desktop-file-validate", *entries], check=True)
    system.administer("apt-get -qq remove win95maze")
    assert not list(system.path.glob("usr/**/*[wW]in95[mM]aze*"))


def test_the_arm_package_draws_what_this_machine_does(arm):
    drawn, wanted = (
        probe_on_arm(arm, DRIVERS["llvmpipe"], SCENES),
        probe_here(DRIVERS["llvmpipe"], SCENES),
    )
    for scene in SCENES:
        assert (
            np.abs(np.subtract(drawn["thumbnails"][scene], wanted["thumbnails"][scene])).mean() < 2
        )


def test_the_raspberry_pis_own_driver_runs_every_world_with_no_gl_error(arm):
    report = probe_on_arm(arm, RASPBERRY_PI, SCENES | WORLDS)
    assert re.search(RASPBERRY_PI.renderer, *report["renderers"]) and report["versions"] == [310]


@pytest.fixture
def desktops(deb):
    debian.prepare()
    packages.install_in(debian.DESKTOPS, deb)
    yield
    debian.DESKTOPS.administer("dpkg --purge win95maze")


@pytest.mark.usefixtures("desktops")
@pytest.mark.parametrize("name", ["xfce", "gnome"])
def test_it_takes_over_starts_at_idle_outlives_an_upgrade_and_goes_quietly(name, tmp_path, home):
    def ours():
        return machine.run("pgrep", "-U", "tester", "-f", "win95maz[e]", check=False)

    words = ("--timeout", "1m") if name == "xfce" else ()
    with logged_in(name, tmp_path, home) as machine:
        machine.run("sh", "-c", DESKTOPS[name].prepare)
        assert not ours()
        machine.run(debian.WIN95MAZE, "install", *words)  # An earlier install, made with pip.
        output = machine.run("win95maze", "install", *words)
        assert "sudo" not in output and not list(home.glob(".local/share/applications/*.desktop"))
        wait = int(re.search(r"starts after (\d+) idle seconds", output)[1])

    with logged_in(name, tmp_path, home) as machine:
        move_mouse(machine, seconds=3)
        assert "All is well" in machine.run("win95maze", "doctor")
        machine.run("dpkg", "--install", "/opt/win95maze.deb", as_root=True)
        move_mouse(machine, seconds=3)
        wait_for_maze(machine, wait)
        assert machine.run("readlink", f"/proc/{mazes(machine)[0]}/exe") == packaged.PYTHON
        machine.run("dpkg", "--remove", "win95maze", as_root=True)

    with logged_in(name, tmp_path, home) as machine:
        move_mouse(machine)
        assert not ours()
        if name == "xfce":  # Its lock shows at the first input.
            time.sleep(130)
            machine.screen.xdotool("key", "x")
        wait_for(lambda: is_locked(machine, name), "the desktop's own lock", seconds=70)
    assert "/usr/lib/win95maze" not in (tmp_path / "machine.log").read_text()
