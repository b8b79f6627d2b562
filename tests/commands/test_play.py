"""`play` in a real window, and `--mode` in `trace` and `render`."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from tests.modes.games.playing import drawn
from tests.rigs.pictures import share_of
from tests.rigs.waiting import wait_for
from win95maze.base.folders import assets
from win95maze.modes.games import saves
from win95maze.modes.games.table import GAMES
from win95maze.settings.schema import Settings

FIXTURES = Path(__file__).parents[1] / "modes/games/fixtures"
SMALL = ("--resolution", "440x320")
each_game = pytest.mark.parametrize("name", GAMES)


def until(rig, game, text, *keys):
    """Tap the keys over and over, until the game prints this."""

    def tap():
        assert game.poll() is None, game.output
        rig.xdotool("key", *keys)
        return re.search(text, game.output)

    return wait_for(tap, text, seconds=120)


@pytest.mark.parametrize(
    ("name", "key"), [("classic", "Up"), ("backrooms", "w"), ("explorer", "w"), ("cave", "Right")]
)
def test_a_real_keyboard_wins(xvfb, tmp_path, name, key):
    corridor = drawn(tmp_path, "######", "#S  E#", "######")
    game = xvfb.win95maze("play", name, "--maze", corridor, *SMALL)
    xvfb.window()
    xvfb.xdotool("key", "Return")
    until(xvfb, game, f"{name.capitalize()} won", key)
    wait_for(lambda: xvfb.run("xdotool", "key", "Escape") or game.poll() is not None, "the end")
    game.ends()


def test_a_real_keyboard_resumes_saves_and_wins_the_teapot(xvfb, tmp_path):
    save = json.loads((FIXTURES / "teapot-1.save").read_bytes())
    save["state"] |= {"score": 4, "finds": 4, "enemy": None, "position": [1.5, 4.5]}
    (tmp_path / "nearly.save").write_text(json.dumps(save))
    game = xvfb.win95maze("play", "--resume", "nearly.save", *SMALL)
    xvfb.window()
    xvfb.xdotool("key", "Right", "Return")
    path = wait_for(lambda: re.search("Saved (.*)\n", game.output), "the save")[1]
    assert json.loads(Path(path).read_bytes())["state"] == save["state"]
    xvfb.xdotool("key", "Escape")
    until(xvfb, game, "Teapot won: WINNER", "Down")


@pytest.mark.parametrize("way", ["close box", "SIGTERM"])
def test_a_game_outlives_its_window(xvfb, way):
    game = xvfb.win95maze("play", "cave", *SMALL)
    window = xvfb.window()
    xvfb.xdotool("key", "Return")
    wait_for(lambda: share_of(xvfb.screenshot(window), (64, 255, 64)), "the HUD")
    xvfb.xdotool("key", "Up")
    first = xvfb.screenshot(window).crop((0, 0, 80, 60))
    wait_for(lambda: xvfb.screenshot(window).crop((0, 0, 80, 60)) != first, "the clock to run")
    xvfb.close_window(window) if way == "close box" else game.terminate()
    assert game.ends() == f"Saved {saves.latest_save('cave')}\n"
    assert saves.resume(saves.latest_save("cave"), Settings()).game.clock.ticks > 0


def test_autoplay_needs_no_key(xvfb):
    game = xvfb.win95maze("play", "cave", "--autoplay", "--difficulty", "easy", *SMALL)
    wait_for(lambda: "Cave won" in game.output or game.poll(), "a win", seconds=120)
    assert game.poll() is None, game.output


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("play chess", "invalid choice"),
        ("play teapot --size 21", "from 5 to 20"),
        ("play teapot --avatar absent.obj", "absent.obj"),
        ("play teapot --maze maze.txt", "leave out --maze"),
        ("play backrooms --tiles nowhere", "tiles.manifest"),
        ("play explorer --maze maze.txt", "no route"),
        ("play --resume maze.txt", "not a whole save"),
        ("play teapot --resume cave.save", "a game of cave"),
        ("trace --mode chess", "one of classic"),
        ("trace --mode teapot --size 4", "from 5 to 20"),
        ("render out.gif --mode cave --loop", "can't --loop"),
    ],
)
def test_bad_input_is_refused_before_a_window_is_needed(win95maze, tmp_path, words, cause):
    drawn(tmp_path, "#####", "# X #", "### #")
    (tmp_path / "cave.save").write_bytes((FIXTURES / "cave-1.save").read_bytes())
    assert cause in win95maze(*words.split(), status=2).stderr


def samples(win95maze, *words):
    return [json.loads(line) for line in win95maze("trace", *words).stdout.splitlines()]


@each_game
def test_a_trace_ends_with_the_outcome(win95maze, name):
    *before, last = samples(win95maze, "--mode", name, "--seed", 2, "--fps", 10, "--seconds", 900)
    assert last["outcome"] == "won" and not any("outcome" in sample for sample in before)
    assert [sample["t"] for sample in before[:3]] == [0, 0.1, 0.2]


def test_each_game_of_a_trace_is_a_round_and_one_cut_short_has_no_outcome(win95maze):
    trace = samples(win95maze, "--mode", "cave", "--rounds", 2, "--fps", 2)
    assert [(s["round"], s["outcome"]) for s in trace if "outcome" in s] == [(0, "won"), (1, "won")]
    assert samples(win95maze, "--mode", "cave", "--seconds", 1)[-1]["outcome"] is None


def test_tracing_a_game_loads_no_gl():
    code = (
        "import sys; from win95maze.cli import main; main(['trace', '--mode', 'cave']);"
        "sys.exit(bool({'moderngl', 'glfw', 'slimgui'} & set(sys.modules)))"
    )
    subprocess.run([sys.executable, "-c", code], check=True, stdout=subprocess.DEVNULL)


@pytest.fixture
def render(win95maze, tmp_path):
    def render(name, *words):
        win95maze("render", "out.png", "--mode", name, "--seed", 1, *SMALL, *words)
        return Image.open(tmp_path / "out.png").convert("RGB")

    return render


@each_game
def test_a_render_has_the_hud_over_the_game(render, name):
    picture = render(name)
    assert share_of(picture, (64, 255, 64)) > 0 and len(picture.getcolors(2**24)) > 40


def test_the_explorers_map_has_its_colours(render):
    picture = render("explorer")
    colours = (96, 96, 96), (216, 216, 216), (255, 216, 0), (32, 88, 255), (224, 0, 0)
    assert all(share_of(picture, colour) > 0.001 for colour in colours)


def test_the_fog_hides_all_but_the_players_surroundings(render):
    lit = [1 - share_of(render("cave", fog), (0, 0, 0)) for fog in ("--fog", "--no-fog")]
    assert 0.1 < lit[0] < lit[1]


def test_the_users_model_is_the_avatar(render):
    middle = render("teapot", "--avatar", assets("meshes") / "cube.obj").getpixel((214, 224))
    assert min(middle) > 60 and max(middle) - min(middle) < 3
