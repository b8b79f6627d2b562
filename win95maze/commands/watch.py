"""`win95maze watch`: the idle watcher that `install` sets up where nothing else starts a saver."""

import argparse
import contextlib
import signal
import sys

from win95maze.base.errors import MachineError
from win95maze.install.idle.instance import taking_over
from win95maze.install.idle.sources import open_source
from win95maze.install.idle.watcher import DEFAULT_TIMEOUT, SessionEndedError, add_timeout, watch


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_timeout(parser, unset="5m")


def run(arguments: argparse.Namespace) -> None:
    timeout = arguments.timeout or DEFAULT_TIMEOUT
    if sys.platform == "win32":
        raise MachineError("Windows starts screensavers itself; run win95maze install")
    for ending in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(ending, lambda *_: sys.exit())  # Unwind, so that the maze ends too.
    source = open_source()
    with taking_over(timeout), contextlib.suppress(SessionEndedError):
        watch(source, timeout, [sys.executable, "-P", "-m", "win95maze", "--fullscreen"])
