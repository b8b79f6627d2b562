"""Measures any X11 program from outside, so that C and Python are read by the same instrument.

A frame is a repaint of a quarter of the screen or more, as the X server's Damage extension reports.
"""

import contextlib
import itertools
import select
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import psutil
from Xlib import X
from Xlib.display import Display
from Xlib.ext import damage

from benchmark.server import Size, running, x_server

_WAIT_SECONDS = 60
_LEAST_UNDRAWN_FPS = 55
# Mapping and clearing a window repaint it too. The third repaint is certainly a drawn frame.
_FIRST_CERTAIN_FRAME = 3
_SETTLING = 5
"""Seconds for a program to load, and for its timer to find the refresh."""
_SIXTY_HERTZ = (  # Xvfb's own mode has no rate.
    "--newmode 720p 74.25 1280 1390 1430 1650 720 725 730 750",
    "--addmode screen 720p",
    "--output screen --mode 720p",
)


class Reading(NamedTuple):
    cpu_ms: float
    """A frame, over all of the program's threads."""
    fps: float
    cpu_percent: float
    memory_mb: float
    first_frame_ms: float
    median_gap_ms: float
    worst_gap_ms: float


class SwapWaiting(NamedTuple):
    percent: float
    """The share of its time that a program waits inside its swaps."""
    fps: float
    """Of the frames that are shown. It is 60 only if no refresh is missed."""


def measure(command: Sequence[str], size: Size, seconds: float, warm_up: float = 2) -> Reading:
    with x_server(size) as server, contextlib.closing(Display(server.name)) as display:
        display.damage_query_version()
        display.screen().root.damage_create(damage.DamageReportRawRectangles)
        display.sync()
        while display.pending_events():
            display.next_event()

        started = time.perf_counter()
        with running(command, env=server.environment, stdout=subprocess.DEVNULL) as program:
            frames = _frames(display, size, program)
            drawn = itertools.islice(frames, _FIRST_CERTAIN_FRAME - 1, None)
            first = next(shown for shown in drawn if not _is_black(display, size))
            times = [next(shown for shown in frames if shown >= first + warm_up)]
            cpu_before = sum(program.cpu_times()[:2])
            while times[-1] < times[0] + seconds:
                times.append(next(frames))
            cpu = sum(program.cpu_times()[:2]) - cpu_before
            memory = program.memory_info().rss
    gaps = [later - earlier for earlier, later in itertools.pairwise(times)]
    return Reading(
        cpu_ms=1000 * cpu / len(gaps),
        fps=len(gaps) / sum(gaps),
        cpu_percent=100 * cpu / sum(gaps),
        memory_mb=memory / 2**20,
        first_frame_ms=1000 * (first - started),
        median_gap_ms=1000 * statistics.median(gaps),
        worst_gap_ms=1000 * max(gaps),
    )


def undrawn_percent(command: Sequence[str], size: Size, seconds: float) -> float:
    """The per cent of a core that a program takes when Mesa accepts every call and draws nothing.

    That is what a GPU would leave to the CPU. No frames show, so its wakings are counted instead.
    """
    with (
        x_server(size) as server,
        running(command, env=server.environment | {"GALLIUM_NOOP": "1"}) as program,
    ):
        clock = ~program.pid << 3 | 2  # Linux's name for its CPU clock, which counts nanoseconds.
        time.sleep(3)
        cpu, wakings = time.clock_gettime(clock), program.num_ctx_switches().voluntary
        time.sleep(seconds)
        if program.num_ctx_switches().voluntary - wakings < _LEAST_UNDRAWN_FPS * seconds:
            raise SystemExit(f"{command} did not keep to 60 frames a second")
        return 100 * (time.clock_gettime(clock) - cpu) / seconds


def swap_waiting(arguments: Sequence[str], seconds: float) -> SwapWaiting:
    """How long win95maze waits for a simulated monitor, when Mesa draws nothing."""
    command = [sys.executable, "-m", "benchmark.vsync", str(_SETTLING + seconds), *arguments]
    with x_server((1280, 720)) as server:
        environment = server.environment | {"GALLIUM_NOOP": "1"}
        for words in _SIXTY_HERTZ:
            subprocess.run(["xrandr", *words.split()], env=environment, check=True)
        output = subprocess.check_output(command, env=environment, text=True)
    frames = [tuple(map(float, line.split())) for line in output.splitlines()]
    shown, waits = zip(*(f for f in frames if f[0] > frames[0][0] + _SETTLING * 60), strict=True)
    span = (shown[-1] - shown[0]) / 60
    return SwapWaiting(percent=100 * sum(waits[1:]) / span, fps=(len(shown) - 1) / span)


def _is_black(display: Any, size: Size) -> bool:
    """Whether the bottom row is. A big maze is made behind black frames, which don't count."""
    row = display.screen().root.get_image(0, size[1] - 1, size[0], 1, X.ZPixmap, 0xFFFFFF)
    return not any(row.data)


def _frames(display: Any, size: Size, program: psutil.Popen) -> Iterator[float]:
    latest = time.perf_counter()
    while program.poll() is None and time.perf_counter() < latest + _WAIT_SECONDS:
        select.select([display], [], [], 0.5)
        while display.pending_events():
            area = getattr(display.next_event(), "area", None)
            if area and 4 * area.width * area.height >= size[0] * size[1]:
                yield (latest := time.perf_counter())
    raise SystemExit(f"no more frames from {program.args} (exit status {program.poll()})")
