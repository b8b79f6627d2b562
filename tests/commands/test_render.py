import contextlib
import fcntl
import json
import os
import pty
import resource
import signal
import struct
import subprocess
import sys
import termios
import time

import av
import numpy as np
import pytest
from PIL import Image, ImageSequence

from win95maze.export.frames import frames_of
from win95maze.screensaver.modes import Looping
from win95maze.settings.schema import Settings

SMALL = ("--seed", 1, "--resolution", "96x64")
COMMAND = [sys.executable, "-m", "win95maze", "render", *map(str, SMALL)]
CLIPS = ["gif", "webp", "mp4", "webm"]


def frames_in(path):
    if path.suffix in (".mp4", ".webm"):
        with av.open(path) as file:
            return np.array([frame.to_ndarray(format="rgb24") for frame in file.decode()], int)
    with Image.open(path) as file:
        return np.array([frame.convert("RGB") for frame in ImageSequence.Iterator(file)], int)


def difference(first, second):
    return np.abs(first - second).mean()


def test_every_still_format_shows_the_same_risen_maze(win95maze, tmp_path):
    names = {"a.png": "PNG", "b.JPG": "JPEG", "c.webp": "WEBP"}
    for name in names:
        result = win95maze("render", name, "--seed", 1, "--resolution", "321x201")
        assert result.stdout == result.stderr == ""
    win95maze("render", "flat.png", "--seed", 1, "--resolution", "321x201", "--at", 0)
    picture = frames_in(tmp_path / "a.png")
    assert picture.shape == (1, 201, 321, 3)
    assert difference(picture, frames_in(tmp_path / "flat.png")) > 20
    for name, format in names.items():
        with Image.open(tmp_path / name) as file:
            assert file.format == format
        assert difference(frames_in(tmp_path / name), picture) < 10


@pytest.mark.parametrize("suffix", CLIPS)
def test_a_clips_frames_are_the_stills_of_their_moments(win95maze, tmp_path, suffix):
    options = ("--seed", 1, "--resolution", "161x121", "--fps", 5)
    win95maze("render", f"clip.{suffix}", "--at", 2, "--seconds", 2, *options)
    win95maze("render", "still.png", "--at", 3.4, *options)
    clip, [still] = frames_in(tmp_path / f"clip.{suffix}"), frames_in(tmp_path / "still.png")
    assert clip.shape == (10, 121, 161, 3)
    differences = [difference(frame, still) for frame in clip]
    assert np.argmin(differences) == 7 and differences[7] < 12


def test_a_seed_repeats_a_clip_to_the_byte(win95maze, tmp_path):
    for name in ("a.mp4", "b.mp4"):
        win95maze("render", name, "--seconds", 3, "--theme", "random", *SMALL)
    assert (tmp_path / "a.mp4").read_bytes() == (tmp_path / "b.mp4").read_bytes()


@pytest.mark.parametrize(
    "options", [(), ("--theme", "fractal", "--map"), ("--theme", "random", "--lighting", "modern")]
)
def test_a_loop_is_one_round_and_its_end_leads_into_its_start(win95maze, tmp_path, options):
    options = (*SMALL, "--size", "3x3", "--solids", 1, "--fps", 20, *options)
    win95maze("render", "loop.gif", "--loop", *options)
    samples = win95maze("trace", "--rounds", 1, *options).stdout.splitlines()
    clip = frames_in(tmp_path / "loop.gif")
    assert len(clip) / 20 == pytest.approx(json.loads(samples[-1])["t"], abs=1.1)
    steps = [difference(clip[n - 1], clip[n]) for n in range(-2, 3)]
    assert 0 < steps[2] <= 1.3 * max(steps[:2] + steps[3:])


@pytest.mark.parametrize("options", [{}, {"theme": "fractal"}, {"theme": "random"}])
def test_a_loop_that_starts_mid_walk_comes_round_to_the_same_pixels(options):
    settings = Settings(seed=1, size=(4, 4), rats=3, solids=3, resolution=(96, 64), **options)
    mode = Looping(settings)
    length = mode.seconds
    times = [lap * length + time for lap in (0, 1) for time in (0.5, 2.0, 3.3)]
    frames = np.array(list(frames_of(mode, settings, times)), int)
    assert difference(frames[:3], frames[3:]) < 0.01 < difference(frames[1], frames[2])


def test_a_gif_keeps_its_length_when_asked_for_too_high_a_rate(win95maze, tmp_path):
    result = win95maze("render", "a.gif", "--seconds", 0.2, "--fps", 144, *SMALL)
    assert "at most 50" in result.stderr
    with Image.open(tmp_path / "a.gif") as file:
        assert [frame.info["duration"] for frame in ImageSequence.Iterator(file)] == [20] * 10


def test_a_terminal_gets_a_progress_bar(tmp_path):
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
    subprocess.run(
        [*COMMAND, "a.gif", "--seconds", "0.2"],
        cwd=tmp_path,
        stderr=theirs,
        timeout=300,
        check=True,
    )
    os.close(theirs)
    shown = os.read(ours, 10_000)
    os.close(ours)
    assert b"100%" in shown and b"5/5" in shown


@pytest.mark.parametrize(
    "words, cause",
    [
        ("a.avi", ".webm"),
        ("a.png --seconds 2", "one picture"),
        ("a.jpg --loop", "one picture"),
        ("a.gif --loop --seconds 2", "--loop"),
        ("a.gif --seconds 0", "--seconds must"),
        ("a.gif --seconds inf", "--seconds must"),
        ("a.png --at -1", "--at must"),
        ("a.png --at nan", "--at must"),
        ("a.webp --resolution 16384x2", "16383"),
        ("nowhere/a.png", "nowhere"),
        ("a.png --wall-texture gone.png", "gone.png"),
        ("a.mp4 --solid-model gone.obj", "gone.obj"),
        ("a.gif --pictures gone", "gone"),
    ],
)
def test_bad_input_is_named_and_writes_nothing(win95maze, tmp_path, words, cause):
    assert cause in win95maze("render", *words.split(), status=2).stderr
    assert not list(tmp_path.iterdir())


def assert_untouched(path):
    assert list(path.parent.iterdir()) == [path]
    assert path.read_text() == "precious"


@pytest.mark.parametrize("suffix", ["png", *CLIPS])
def test_a_full_disk_leaves_the_old_file(win95maze, tmp_path, suffix):
    (path := tmp_path / f"old.{suffix}").write_text("precious")
    result = win95maze(
        *("render", path, *SMALL, *(["--seconds", 3] if suffix in CLIPS else [])),
        status=1,
        env=os.environ | {"MESA_SHADER_CACHE_DISABLE": "true", "PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)),
    )
    assert "can't write" in result.stderr and len(result.stderr.splitlines()) == 1
    assert_untouched(path)


@pytest.mark.parametrize(
    "suffix, ending",
    [("gif", "SIGINT"), ("webp", "SIGHUP"), ("mp4", "SIGTERM"), ("mp4", "SIGINT")],
)
def test_an_interrupted_export_leaves_the_old_file(tmp_path, suffix, ending):
    (path := tmp_path / f"old.{suffix}").write_text("precious")
    ending = getattr(signal, ending)
    with contextlib.ExitStack() as stack:
        process = stack.enter_context(
            subprocess.Popen(
                [*COMMAND, path, "--seconds", "80000"],
                stderr=subprocess.PIPE,
                preexec_fn=lambda: signal.signal(ending, signal.SIG_DFL),
            )
        )
        stack.callback(process.kill)
        deadline = time.monotonic() + 120
        while not any(other != path and other.stat().st_size for other in tmp_path.iterdir()):
            assert time.monotonic() < deadline and process.poll() is None
            time.sleep(0.02)
        process.send_signal(ending)
        assert process.communicate(timeout=120)[1] == b""
    assert process.returncode == 128 + ending
    assert_untouched(path)
