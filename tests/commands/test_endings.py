"""Awkward ways for a run to start and end: closed streams, Ctrl+C, a kill, a rival, no memory."""

import json
import os
import resource
import signal
import subprocess
import sys
import threading
import time

import pytest
from PIL import Image

from tests.media.mazefiles.samples import BLOCKS
from win95maze.base.files import write_atomically
from win95maze.settings.load import file_values
from win95maze.settings.save import save_settings

COMMAND = [sys.executable, "-m", "win95maze"]
CLIP = ["render", "a.gif", "--resolution", "64x48", "--seconds"]


def in_shell(folder, redirection, *words):
    (folder / "maze.txt").write_text(f"A title\n{BLOCKS}")
    line = ["sh", "-c", f'exec "$@" {redirection}', "sh", *COMMAND, *words]
    return subprocess.run(line, cwd=folder, capture_output=True, text=True, timeout=120)


@pytest.mark.parametrize("closed", [">&-", ">&- <&-"])
@pytest.mark.parametrize(
    "words", ["maze maze.txt", "maze --to svg", "trace --seconds 1", "scores", "completion bash"]
)
def test_standard_output_may_be_closed(tmp_path, closed, words):
    result = in_shell(tmp_path, closed, *words.split())
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.parametrize("redirection", ["2>&-", "2>/dev/full"])
def test_nobody_need_hear_the_remarks(tmp_path, redirection):
    result = in_shell(tmp_path, redirection, "maze", "maze.txt", "--json")
    assert (result.returncode, json.loads(result.stdout)["shortest"]) == (0, 20)
    assert in_shell(tmp_path, redirection, *CLIP, "0.2").returncode == 0
    with Image.open(tmp_path / "a.gif") as clip:
        assert clip.size == (64, 48)
    failed = in_shell(tmp_path, redirection, "maze", "absent.txt")
    assert (failed.returncode, failed.stdout) == (2, "")


AT_IMPORT = """
import os, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it.
from win95maze.cli import main

def interrupt(event, arguments):
    if event == "import" and arguments[0] == sys.argv[1]:
        os.kill(os.getpid(), signal.SIGINT)

sys.addaudithook(interrupt)
sys.exit(main(["maze"]))
"""


# The last two are imported by C code, which turns the interrupt into an error of its own.
@pytest.mark.parametrize(
    "module",
    ["win95maze.base.signals", "argparse", "numpy", "decimal", "numpy._core._exceptions"],
)
def test_ctrl_c_during_an_import(module):
    result = subprocess.run([sys.executable, "-c", AT_IMPORT, module], capture_output=True)
    assert (result.returncode, result.stderr) == (130, b"")


def test_the_next_write_clears_up_after_a_kill(tmp_path):
    with subprocess.Popen([*COMMAND, *CLIP, "3000"], cwd=tmp_path) as render:
        while not (parts := [*tmp_path.iterdir()]):
            assert render.poll() is None
            time.sleep(0.02)
        write_atomically(tmp_path / "a.gif", b"while it lives")
        assert parts[0].exists()
        render.send_signal(signal.SIGKILL)
    others = [f".b.{render.pid}.part.gif", ".a.mine.part.gif"]
    for name in *others, f".a.{render.pid}.part.try.gif":
        (tmp_path / name).touch()
    write_atomically(tmp_path / "a.gif", b"once it is gone")
    assert {path.name for path in tmp_path.iterdir()} == {"a.gif", *others}


def test_settings_saved_at_once_are_all_kept(tmp_path):
    changes = {"rats": 3, "seed": 7, "speed": 2.0, "map": True, "size": (5, 5), "walker": "left"}
    path = tmp_path / "config.toml"
    savers = [
        threading.Thread(target=save_settings, args=(path, {name: value}))
        for name, value in changes.items()
    ]
    for saver in savers:
        saver.start()
    for saver in savers:
        saver.join()
    assert file_values(path) == changes
    assert [*tmp_path.iterdir()] == [path]


@pytest.mark.parametrize(
    ("words", "megabytes"),
    [("maze big.png", 230), ("render a.png --wall-texture huge.png", 400), ("maze big.csv", 190)],
)
def test_running_out_of_memory_is_not_blamed_on_the_file(win95maze, tmp_path, words, megabytes):
    Image.linear_gradient("L").resize((2048, 2048)).save(tmp_path / "big.png")
    if "huge" in words:
        Image.new("RGB", (11_000, 11_000)).save(tmp_path / "huge.png", compress_level=1)
    (tmp_path / "big.csv").write_text(("1.00000000,0.00000000," * 1000 + "1\n") * 2000)

    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (megabytes * 2**20,) * 2)

    result = win95maze(*words.split(), status=1, preexec_fn=limit, env=os.environ)
    assert "not enough memory" in result.stderr
