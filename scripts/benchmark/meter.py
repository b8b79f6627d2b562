"""Measures any X11 program from outside, so that C and Python are read by the same instrument.

A frame is a repaint of a quarter of the screen or more, as the X server's Damage extension reports.
"""

import contextlib
import itertools
import select
import statistics
import subprocess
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


class Reading(NamedTuple):
    cpu_ms: float
    """A frame, over all of the program's threads."""
    fps: float
    cpu_percent: float
    memory_mb: float
    first_frame_ms: float
    median_gap_ms: float
    worst_gap_ms: float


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
