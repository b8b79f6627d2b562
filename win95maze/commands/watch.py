"""`win95maze watch`: the idle watcher that `install` sets up where nothing else starts a saver."""

import argparse

from win95maze.desktop.idle import watcher
from win95maze.desktop.idle.instance import single_instance
from win95maze.desktop.idle.sources import open_source


def add_arguments(parser: argparse.ArgumentParser) -> None:
    watcher.add_timeout(parser, unset="5m")


def run(arguments: argparse.Namespace) -> None:
    timeout = arguments.timeout or watcher.DEFAULT_TIMEOUT
    with watcher.until_the_session_ends():
        source = open_source()
        with single_instance(timeout):
            watcher.watch(source, timeout, watcher.SAVER)
