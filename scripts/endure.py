"""A night's work in minutes: many mazes, a long suspension, then the fault tests.

Run it with the environment that `check.py` makes: `.venv/bin/python scripts/endure.py`.
"""

import argparse
import json
import math
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from typing import NamedTuple

import psutil
from benchmark.server import running, x_server
from environment import ROOT
from PIL import Image

SUBJECT = [sys.executable, "-m", "benchmark.subject"]
SCREEN = (320, 180)
RUNS = {
    "screensaver": ("", 1),
    "wallpaper": ("--wallpaper", 4),
    "tour": ("--preset gallery", 10),
    "modern lighting": ("--lighting modern", 4),
    "worlds": ("--theme surprise --generator rooms --size 6x6 --walker shortest", 10),
}
"""The options of each, and how many times fewer mazes it is given, since its mazes take longer."""


class Usage(NamedTuple):
    memory_mb: float
    server_memory_mb: float
    gl_objects: float
    file_descriptors: float


# A theme's textures and the photos come and go, so two medians may differ by this much.
SLACK = Usage(memory_mb=12, server_memory_mb=1, gl_objects=12, file_descriptors=2)


def soak(mazes: int, more: str = "") -> tuple[Usage, Usage]:
    """The medians of the second quarter of a run, which is after warm-up, and of the last."""
    samples: list[tuple[int, Usage]] = []
    with tempfile.TemporaryDirectory() as photos, x_server(SCREEN) as server:
        _take_photos(Path(photos))
        options = "--size 4x4 --rats 3 --solids 4 --speed 4 --fps 0 --theme random --map --seed 1"
        command = [*SUBJECT, str(mazes), "0.12", *f"{options} {more}".split(), "--pictures", photos]
        with running(command, env=server.environment, stdout=subprocess.PIPE) as saver:
            for line in saver.stdout:
                maze, objects = json.loads(line)
                memory = _megabytes(saver, *saver.children(True)), _megabytes(server.process)
                samples.append((maze, Usage(*memory, objects, saver.num_fds())))
            if saver.wait():
                sys.exit("the screensaver failed")

    def typical(quarter: int) -> Usage:
        within = [usage for maze, usage in samples if 4 * maze // mazes == quarter]
        return Usage(*map(statistics.median, zip(*within, strict=True)))

    return typical(1), typical(3)


def _megabytes(*processes: psutil.Process) -> float:
    return float(sum(process.memory_info().rss for process in processes)) / 2**20


def growth(early: Usage, late: Usage) -> list[str]:
    figures = zip(Usage._fields, early, late, SLACK, strict=True)
    return [name for name, before, after, slack in figures if after > before + slack]


def longest_step_around_a_pause(seconds: float) -> float:
    """In cells, over the frames before and after SIGSTOP."""
    command = [*SUBJECT, "1", "0", "--seed", "3", "--solids", "0", "--walker", "shortest"]
    with (
        x_server(SCREEN) as server,
        running(command, env=server.environment, stdout=subprocess.PIPE) as saver,
    ):
        poses = map(json.loads, saver.stdout)
        places = [next(pose[:2] for pose in poses if pose[2] != "rising")]
        saver.suspend()
        time.sleep(seconds)
        saver.resume()
        places += [next(poses)[:2] for _ in range(30)]
    return max(map(math.dist, places, places[1:]))


def _take_photos(folder: Path) -> None:
    random = Random(1)
    for number in range(60):
        size = random.randrange(200, 700), random.randrange(200, 700)
        colours = Image.frombytes("RGB", (4, 4), random.randbytes(48))
        colours.resize(size).save(folder / f"{number}.jpg")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mazes", type=int, default=2000)
    parser.add_argument("--pause", type=float, default=30, metavar="SECONDS")
    arguments = parser.parse_args()

    failed = []
    for run, (options, fewer) in RUNS.items():
        early, late = soak(arguments.mazes // fewer, options)
        print(f"{run}, {arguments.mazes // fewer} mazes:")
        for name, before, after in zip(Usage._fields, early, late, strict=True):
            print(f"  {name:18}{before:8.1f} after warm-up {after:8.1f} at the end", flush=True)
        failed += [f"{run}: {name}" for name in growth(early, late)]
    step = longest_step_around_a_pause(arguments.pause)
    print(f"The longest step around a {arguments.pause:g} s pause was {step:.2f} cells", flush=True)
    faults = subprocess.run([sys.executable, "-m", "pytest", "-q", "-m", "endurance"], cwd=ROOT)

    failed += ["pause"] * (step >= 1) + ["faults"] * bool(faults.returncode)
    print(f"Failed: {', '.join(failed)}" if failed else "It held.")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
