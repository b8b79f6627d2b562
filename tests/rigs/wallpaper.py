"""Judging a running wallpaper, which is a supervisor and the process that draws."""

import time

import psutil

from tests.rigs.waiting import wait_for

WALLPAPER = ("--wallpaper", "--seed", 1, "--fps", 10)


def cpu_share(process, seconds):
    """Of a process and its children, by the processor's count: a busy machine doesn't raise it."""
    parent = psutil.Process(process.pid)
    family = [parent, *parent.children()]

    def used():
        return sum(sum(each.cpu_times()[:2]) for each in family)

    before = used()
    time.sleep(seconds)
    return (used() - before) / seconds


def wait_for_rest(process):
    wait_for(lambda: cpu_share(process, 1.5) < 0.01, "rest", seconds=30)
    assert process.poll() is None, process.output
