import contextlib
import fcntl
import json
import os
import pty
import re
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

from win95maze.apps.export.frames import frames_of
from win95maze.modes.screensaver.looping import Looping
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
    options = ("--seed", 1, "--resolution", "162x122", "--fps", 5)
    win95maze("render", f"clip.{suffix}", "--at", 2, "--seconds", 2, *options)
    win95maze("render", "still.png", "--at", 3.4, *options)
    clip, [still] = frames_in(tmp_path / f"clip.{suffix}"), frames_in(tmp_path / "still.png")
    assert clip.shape == (10, 122, 162, 3)
    differences = [difference(frame, still) for frame in clip]
    assert np.argmin(differences) == 7 and differences[7] < 12


@pytest.mark.parametrize("suffix", ["mp4", "webm"])
@pytest.mark.parametrize(
    "asked, even, more",
    [("161x90", "160x90", ()), ("1x1", "2x2", ()), ("321x181", "320x180", ("--max-size", "4kB"))],
)
def test_video_has_even_sides_and_says_so(win95maze, tmp_path, suffix, asked, even, more):
    options = "--seed", 1, "--at", 2, "--seconds", 0.4, "--resolution", asked, *more
    said = win95maze("render", f"a.{suffix}", *options).stderr
    assert f"even sides, so using {even}" in said
    written = re.search(rf"resolution from {even} to (\d+x\d+)", said)[1] if more else even
    with av.open(tmp_path / f"a.{suffix}") as file:
        frame = next(file.decode())
    assert (f"{frame.width}x{frame.height}", frame.format.name) == (written, "yuv420p")
    assert frame.width % 2 == frame.height % 2 == 0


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
    frames = np.array(list(frames_of(lambda photos: mode, settings, times)), int)
    assert difference(frames[:3], frames[3:]) < 0.01 < difference(frames[1], frames[2])


@pytest.mark.parametrize("options", [(), ("--theme", "fractal", "--map", "--rats", 60)])
def test_a_circuit_has_its_exact_length_and_comes_round(win95maze, tmp_path, options):
    options = (*SMALL, "--loop", "--seconds", 4.5, "--fps", 10, *options)
    win95maze("render", "a.gif", *options)
    win95maze("render", "later.gif", "--at", 4.4, *options)
    clip, later = frames_in(tmp_path / "a.gif"), frames_in(tmp_path / "later.gif")
    assert len(clip) == 45
    assert difference(np.roll(clip, 1, axis=0), later) < 0.1 < difference(clip, later)


@pytest.mark.parametrize("suffix", ["jpg", "still.webp", *CLIPS])
def test_more_quality_is_larger_and_truer(win95maze, tmp_path, suffix):
    options = (*SMALL, "--at", 2, *(["--seconds", 0.2] if suffix in CLIPS else []))
    win95maze("render", "true.png", *SMALL)
    [true] = frames_in(tmp_path / "true.png")
    low, high = (tmp_path / f"{quality}.{suffix}" for quality in (1, 100))
    win95maze("render", low, "--quality", 1, *options)
    win95maze("render", high, "--quality", 100, *options)
    assert low.stat().st_size < high.stat().st_size
    assert difference(frames_in(low)[0], true) > difference(frames_in(high)[0], true)


def test_a_png_says_that_it_has_no_quality(win95maze):
    assert "lossless" in win95maze("render", "a.png", "--quality", 5, *SMALL).stderr


@pytest.mark.parametrize("suffix", ["png", "jpg", *CLIPS])
def test_a_limit_is_kept_and_costs_nothing_unless_it_must(win95maze, tmp_path, suffix):
    path = tmp_path / f"a.{suffix}"
    length = ("--seconds", 1, "--fps", 20) if suffix in CLIPS else ()
    words = ("render", path, "--seed", 1, "--resolution", "240x136", "--at", 2, *length)
    win95maze(*words)
    whole = path.read_bytes()
    assert win95maze(*words, "--max-size", len(whole)).stderr == ""
    assert path.read_bytes() == whole
    limit = len(whole) * 6 // 10
    said = win95maze(*words, "--max-size", limit).stderr
    assert f"lowered {'resolution' if suffix == 'png' else 'quality'} from" in said
    assert 0.7 * limit < path.stat().st_size <= limit
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("kind", ["--seconds 3", "--seconds 3 --loop", "--loop", "--mode cave"])
def test_a_tight_limit_says_what_it_cost_and_keeps_the_length(win95maze, tmp_path, kind):
    def seconds(name):
        with Image.open(tmp_path / name) as file:
            return sum(frame.info["duration"] for frame in ImageSequence.Iterator(file)) / 1000

    options = (*kind.split(), "--seed", 1, "--resolution", "320x180", "--fps", 10)
    options += ("--seconds", 2) if "cave" in kind else ("--size", "2x2")
    win95maze("render", "whole.gif", *options)
    limit = (tmp_path / "whole.gif").stat().st_size // 4
    said = win95maze("render", "a.gif", *options, "--max-size", limit).stderr
    assert seconds("a.gif") == pytest.approx(seconds("whole.gif"), abs=0.02)
    with Image.open(tmp_path / "a.gif") as file:
        assert f"resolution from 320x180 to {file.width}x{file.height}" in said


@pytest.mark.parametrize("length", [(), ("--seconds", 3)])
def test_sampling_leaves_a_loop_of_a_piped_maze_as_it_would_be(win95maze, tmp_path, length):
    options = (*SMALL, "--loop", *length, "--maze", "-")
    maze = "#####\n#S..#\n#.#.#\n#..E#\n#####\n"
    win95maze("render", "a.gif", *options, input=maze)
    win95maze("render", "b.gif", *options, "--max-size", "8MB", input=maze)
    assert (tmp_path / "a.gif").read_bytes() == (tmp_path / "b.gif").read_bytes()


def test_the_manuals_gif_can_be_posted(win95maze, tmp_path):
    win95maze("render", "a.gif", "--resolution", "480x270", "--seconds", 6, "--seed", 1)
    assert (tmp_path / "a.gif").stat().st_size < 6e6


@pytest.mark.parametrize(
    "words", ["a.png --theme random", "a.gif --seconds 3 --loop", "a.png --mode cave"]
)
def test_a_random_seed_is_printed_and_makes_the_same_again(win95maze, tmp_path, words):
    name, *options = *words.split(), "--resolution", "96x64"
    flag = re.search(r"--seed \d+$", win95maze("render", name, *options).stderr)[0]
    first = (tmp_path / name).read_bytes()
    assert win95maze("render", name, *options, *flag.split()).stderr == ""
    assert (tmp_path / name).read_bytes() == first


def test_a_seed_from_the_file_is_not_printed(win95maze, tmp_path):
    (tmp_path / "my.toml").write_text('seed = 0\nresolution = "96x64"\n')
    assert win95maze("render", "a.png", "--config", "my.toml").stderr == ""


def test_a_gif_keeps_its_length_when_asked_for_too_high_a_rate(win95maze, tmp_path):
    result = win95maze("render", "a.gif", "--seconds", 0.2, "--fps", 144, *SMALL)
    assert "at most 50" in result.stderr
    with Image.open(tmp_path / "a.gif") as file:
        assert [frame.info["duration"] for frame in ImageSequence.Iterator(file)] == [20] * 10


def test_a_terminal_gets_a_progress_bar(tmp_path):
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
    subprocess.run(
        [*COMMAND, "a.gif", "--seconds", "0.25"],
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
        ("a.gif --loop --seconds 2", "--seconds 3"),
        ("a.gif --loop --seconds 5 --mode cave", "--loop"),
        ("a.gif --quality 0", "--quality must"),
        ("a.jpg --quality 101", "--quality must"),
        ("a.gif --max-size big", "--max-size must"),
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


@pytest.mark.parametrize("suffix", ["png", "jpg", *CLIPS])
def test_a_size_that_cannot_be_kept_leaves_the_old_file(win95maze, tmp_path, suffix):
    (path := tmp_path / f"old.{suffix}").write_text("precious")
    length = ["--seconds", 1] if suffix in CLIPS else []
    result = win95maze("render", path, *SMALL, *length, "--max-size", "0.3kB", status=2)
    assert "can't keep within 300 bytes" in result.stderr
    assert_untouched(path)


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
