"""Which layer may import what, and what the screensaver's start is spared."""

import ast
import subprocess
import sys

import pytest

from win95maze.base.folders import PACKAGE

PURE = {"maze", "sim", "modes", "settings", "look"}
GRAPHICS = {"moderngl", "glfw", "slimgui", "ctypes", "winreg", "pyrr"}
UPPER = {"render", "hosts", "install", "idle", "ui", "play", "export", "commands", "loop"}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def roots(path):
    """Libraries by their name, and our own modules by their layer's."""
    return {name.removeprefix("win95maze.").split(".")[0] for name in imports(path)}


def imported_by(layer):
    files = list((PACKAGE / layer).rglob("*.py"))
    assert files
    return set().union(*map(roots, files))


def loaded_by(code):
    script = f"{code}\nimport sys\nprint(*sys.modules, file=sys.stderr)"
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    return {
        name.removeprefix("win95maze.").split(".")[0] for name in result.stderr.decode().split()
    }


@pytest.mark.parametrize("layer", sorted(PURE))
def test_the_pure_layers_know_no_graphics_or_platform(layer):
    assert not imported_by(layer) & (GRAPHICS | UPPER)


@pytest.mark.parametrize("layer", ["sim", "modes", "render"])
def test_only_the_loop_has_a_clock(layer):
    assert not imported_by(layer) & {"time", "datetime"}


def test_the_renderer_knows_no_mode_and_no_host():
    assert not imported_by("render") & {"modes", "hosts", "glfw", "settings", "ui"}


def test_pyrr_stays_in_one_module():
    assert [path.name for path in PACKAGE.rglob("*.py") if "pyrr" in roots(path)] == ["lens.py"]


def test_tracing_loads_no_gl():
    loaded = loaded_by("from win95maze.cli import main; main(['trace', '--seconds', '1'])")
    assert "sim" in loaded
    assert not loaded & {"moderngl", "glfw", "numpy"}


def test_the_screensaver_loads_only_what_it_needs():
    loaded = loaded_by("import win95maze.commands.show, win95maze.apps.saver")
    assert "render" in loaded
    assert not loaded & {"trimesh", "slimgui", "av", "tomlkit", "tqdm", "ui", "play", "install"}
