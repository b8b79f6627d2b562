"""The photo folders in config.toml stay out of exports and games."""

from pathlib import Path

import pytest
from PIL import Image

from tests.rigs.processes import children_running
from tests.rigs.waiting import wait_for
from win95maze.base.folders import config_file

SAVE = Path(__file__).parents[1] / "modes/games/fixtures/classic-2.save"


@pytest.fixture
def family(tmp_path, home):
    (folder := tmp_path / "Family").mkdir()
    Image.new("RGB", (40, 30), "magenta").save(folder / "one.png")
    config_file().parent.mkdir(parents=True)
    config_file().write_text(f"pictures = '{folder}'\npreset = 'gallery'")
    return folder


@pytest.mark.parametrize("words", ["a.png --at 5", "a.gif --seconds 5", "a.gif --mode classic"])
def test_render_shows_photos_only_when_it_is_given_them(win95maze, tmp_path, family, words):
    def render(*more):
        options = "--seed", 1, "--resolution", "96x64", "--fps", 2
        said = win95maze("render", *words.split(), *options, *more).stderr
        return (tmp_path / words.split()[0]).read_bytes(), said

    (tmp_path / "plain.toml").write_text("preset = 'gallery'")
    plain, said = render("--config", "plain.toml")
    assert ("only from --pictures" in said) == ("--mode" not in words)
    assert render()[0] == render("--config", config_file())[0] == plain
    with_photos, said = render("--pictures", family)
    assert with_photos != plain and b"Family" not in with_photos and not said


@pytest.mark.parametrize("words", [(), ("classic", "--autoplay"), ("--resume", SAVE, "--autoplay")])
def test_a_game_reads_photos_only_when_it_is_given_them(xvfb, family, words):
    def photo_processes(game):
        return children_running("win95maze.media.photos.playlist", game.pid)

    game = xvfb.win95maze("play", *words, "--resolution", "440x320", "--seed", 1)
    xvfb.window()
    seen = set()
    wait_for(lambda: seen.add(xvfb.screenshot().tobytes()) or len(seen) > 8, "the maze to move")
    assert not photo_processes(game)
    game.kill()
    game = xvfb.win95maze("play", *words, "--resolution", "440x320", "--pictures", family)
    wait_for(lambda: photo_processes(game), "the photos to be read")
