"""A new game is one file and one line in the table: do just that to a copy of the package."""

import json
import shutil
from pathlib import Path

import pytest
from environment import ROOT
from PIL import Image

from tests.rigs.pictures import share_of, shows_maze
from tests.rigs.waiting import wait_for
from win95maze.modes.games import saves, scores


@pytest.fixture(autouse=True)
def package_with_toy(tmp_path):
    """`python -m win95maze` finds this copy first, as it is in the current folder."""
    package = shutil.copytree(ROOT / "win95maze", tmp_path / "win95maze")
    for assets in ("shaders", "meshes"):
        (package / assets).symlink_to(ROOT / assets)
    shutil.copy(Path(__file__).with_name("toy.py"), package / "modes/games")
    table = package / "modes/games/table.py"
    table.write_text(table.read_text().replace('    "teapot",\n', '    "teapot",\n    "toy",\n'))


def test_the_commands_know_it(win95maze, tmp_path):
    assert "toy" in win95maze("help", "play").stdout
    last = win95maze("trace", "--mode", "toy").stdout.splitlines()[-1]
    assert json.loads(last)["outcome"] == "won"
    win95maze("render", "toy.png", "--mode", "toy", "--at", 0, "--resolution", "440x320")
    assert shows_maze(Image.open(tmp_path / "toy.png").convert("RGB"))


def test_it_is_in_the_menu_and_is_saved_resumed_and_scored(xvfb):
    game = xvfb.win95maze("play", "--resolution", "440x320")
    window = xvfb.window()
    wait_for(lambda: share_of(xvfb.screenshot(window), (192, 192, 192)) > 0.05, "the menu")
    xvfb.xdotool("key", *["Down"] * 5, "Return", "Return")
    wait_for(lambda: share_of(xvfb.screenshot(window), (64, 255, 64)), "the HUD")
    xvfb.xdotool("key", "Escape", "Right", "Return")
    wait_for(lambda: "Saved" in game.output, "the save")
    game.terminate()
    game.ends()

    game = xvfb.win95maze("play", "--resume", saves.latest_save("toy"), "--resolution", "440x320")
    xvfb.window()
    xvfb.xdotool("key", "Escape")
    wait_for(lambda: xvfb.xdotool("key", "Up") or scores.scores_file().exists(), "the score")
    wait_for(lambda: "Toy won: DIZZY" in game.output, "the result")
    assert len(json.loads(scores.scores_file().read_text())["games"]["toy"]["12x12"]) == 1
