"""Which layer may import what, and what the screensaver's start is spared."""

import subprocess
import sys
from pathlib import Path

import grimp
import pytest
from environment import ROOT


@pytest.fixture(scope="module")
def importers_of():
    graph = grimp.build_graph("win95maze", include_external_packages=True, cache_dir=None)
    return lambda module: {
        name.removeprefix("win95maze.") for name in graph.find_modules_that_directly_import(module)
    }


def loaded_by(code):
    """Every module that is loaded, with ours named from inside the package."""
    script = f"{code}\nimport sys\nprint(*sys.modules, file=sys.stderr)"
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    return {name.removeprefix("win95maze.") for name in result.stderr.decode().split()}


def test_the_layers_keep_the_contracts_in_pyproject():
    command = [Path(sys.executable).with_name("lint-imports"), "--no-cache"]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout


def test_the_rules_and_the_renderer_have_no_clock(importers_of):
    def in_the_engine(module):
        return {name for name in importers_of(module) if name.startswith(("engine", "modes"))}

    assert in_the_engine("time") == {"engine.render.clock"}  # To spell a time that it is given.
    # A score, a save and a daily maze have a date. No game's rules do.
    dated = {"attempt", "challenges", "save_list", "scores", "session", "setup"}
    assert in_the_engine("datetime") == {f"modes.games.{name}" for name in dated}


def test_pyrr_stays_in_one_module(importers_of):
    assert importers_of("pyrr") == {"engine.render.lens"}


def test_only_the_stage_makes_a_renderer(importers_of):
    assert importers_of("win95maze.engine.render.renderer") == {"apps.stage"}


def test_tracing_loads_no_gl():
    loaded = loaded_by("from win95maze.cli import main; main(['trace', '--seconds', '1'])")
    assert "engine.sim" in loaded
    assert not loaded & {"moderngl", "glfw", "numpy"}


def test_the_screensaver_loads_only_what_it_needs():
    loaded = loaded_by(
        "import win95maze.commands.start, win95maze.commands.show, win95maze.apps.saver"
    )
    assert "engine.render" in loaded
    libraries = {"trimesh", "slimgui", "av", "tomlkit", "tqdm", "shtab", "charset_normalizer"}
    libraries |= {"filelock", "pillow_heif", "fast_simplification"}
    ours = {"ui", "modes.games", "desktop.install", "desktop.idle", "apps.export", "sound"}
    ours |= {"media.photos", "media.models", "media.mazefiles"}
    assert not loaded & {*libraries, *ours, "miniaudio"}


def test_the_demo_and_the_games_load_no_sound_until_it_is_on():
    loaded = loaded_by("import win95maze.apps.demo, win95maze.apps.arcade.arcade")
    assert "modes.games" in loaded
    assert not loaded & {"sound", "miniaudio"}


def test_only_the_switch_turns_sound_on(importers_of):
    """So export, the panel's preview and the mazes behind menus have no way to."""
    assert importers_of("win95maze.sound.soundtrack") == {"apps.sound_switch"}
    assert importers_of("miniaudio") == {"sound.device", "sound.process"}
