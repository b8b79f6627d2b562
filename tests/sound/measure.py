"""Measures the sound's delay and its CPU time: `python -m tests.sound.measure`.

The delay runs from an event's tick until `parec` hands over its first audible sample, so it
includes the recording's own. It is taken idle, and with this process holding its GIL.
"""

import contextlib
import os
import random
import statistics
import subprocess
import time

import numpy as np
import psutil

from tests.rigs.pulse import AUDIBLE, PAREC, pulse
from tests.rigs.waiting import wait_for
from win95maze.sound.message import Message
from win95maze.sound.speaker import Speaker

TRIALS = 30


def delay(speaker, recording, busy):
    """Milliseconds for one step. If `busy`, the GIL is then held for about a frame."""
    time.sleep(random.uniform(0.3, 0.35))
    os.read(recording, 1 << 20)
    began = time.perf_counter()
    speaker.send(Message(events=("STEP",)))
    if busy:
        sum(range(1_000_000))
    while np.abs(np.frombuffer(os.read(recording, 1 << 20), "<f4")).max() < AUDIBLE:
        pass
    return 1000 * (time.perf_counter() - began)


def cpu_percent(speaker, process, message):
    before, began = sum(process.cpu_times()[:2]), time.perf_counter()
    for _ in range(80):
        speaker.send(message)
        time.sleep(0.05)
    return 100 * (sum(process.cpu_times()[:2]) - before) / (time.perf_counter() - began)


def main():
    with pulse() as server:
        os.environ.update(server.variables)
        server.record()
        with contextlib.closing(Speaker(1.0)) as speaker:
            wait_for(server.streams, "the device to open")
            children = psutil.Process().children()
            (process,) = (one for one in children if "win95maze.sound.process" in one.cmdline())
            print(f"To start: {sum(process.cpu_times()[:2]):.2f} s of CPU time")
            recorder = server.start(*PAREC, stdout=subprocess.PIPE, pipesize=1 << 20)
            for busy in (False, True):
                delays = [delay(speaker, recorder.stdout.fileno(), busy) for _ in range(TRIALS + 1)]
                median, worst = statistics.median(delays[1:]), max(delays[1:])
                print(f"Delay, {'busy' if busy else 'idle'}: {median:.0f} ms, at worst {worst:.0f}")
            loops = Message(levels=dict.fromkeys(("hum", "rat", "enemy"), (0.5, 0.5)))
            for name, message in (("silent", Message()), ("three loops", loops)):
                print(f"CPU, {name}: {cpu_percent(speaker, process, message):.1f}% of a core")
            print(f"Memory: {process.memory_info().rss / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
