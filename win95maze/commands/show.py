"""`win95maze` with no command: the maze in a window, on every monitor, or in a host's window."""

import argparse
import contextlib
import functools
import importlib
import os
import signal
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from win95maze.base import log
from win95maze.base.errors import BadInputError, refuse
from win95maze.base.folders import config_file
from win95maze.desktop.display.server import claim_display
from win95maze.desktop.display.wallpaper_system import choose_wallpaper_system
from win95maze.settings.load import add_settings, combine, file_values, flag_values, load_settings
from win95maze.settings.schema import DEFAULT_RESOLUTION, OPTIONS, Settings, is_slow_to_make

if TYPE_CHECKING:
    from win95maze.apps.saver import Saver
    from win95maze.desktop.display.display import SaverDisplay

_HOST_VARIABLE = "XSCREENSAVER_WINDOW"
_WALLPAPER_DEFAULTS = {"preset": "calm", "fps": 30}
"""The wallpaper's defaults."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--version", action="store_true", help="say which version this is")
    parser.add_argument(
        "--wallpaper", action="store_true", help="draw calmly behind the windows, until stopped"
    )
    where = parser.add_argument_group("as a screensaver")
    where.add_argument(
        "--fullscreen", action="store_true", help="cover every monitor until there is input"
    )
    where.add_argument(
        "--root",
        action="store_true",
        help=f"draw in the X11 window that ${_HOST_VARIABLE} names, or else on the root window",
    )
    where.add_argument(
        "--window-id", metavar="ID", help="draw in the window with this id, in hex or decimal"
    )
    add_settings(parser, *OPTIONS)


def run(arguments: argparse.Namespace) -> None:
    # A host may end us at any moment, so the slow imports come after this. Until a window opens
    # there is nothing to undo, and an exception could be caught by whatever is being imported.
    signal.signal(signal.SIGTERM, lambda *_: os._exit(0))
    # Or numpy would set these on its thread while GL reads the environment, which C doesn't allow.
    for variable in ("OPENBLAS_MAIN_FREE", "GOTOBLAS_MAIN_FREE"):
        os.environ.setdefault(variable, "1")
    if arguments.version:
        from importlib import metadata

        print("win95maze", metadata.version("win95maze"))
    elif arguments.wallpaper:
        _run_wallpaper(arguments)
    elif arguments.window_id is not None:
        _embed(_window_id(arguments.window_id, "--window-id"), arguments)
    elif arguments.fullscreen and (daemon := _starting_daemon()):
        from win95maze.desktop.idle.daemon_start import show_once

        show_once(daemon, sys.argv[1:])
    elif arguments.fullscreen:
        _run_fullscreen(arguments)
    elif named := os.environ.get(_HOST_VARIABLE):
        _embed(_window_id(named, _HOST_VARIABLE), arguments)
    elif arguments.root:
        _embed(None, arguments)
    else:
        _run_demo(load_settings(arguments))


def _starting_daemon() -> str | None:
    """The idle daemon, if we are being run by the `start` script that `install` wrote for it."""
    with contextlib.suppress(OSError):  # Only Linux has these daemons, and /proc.
        # Importing psutil for this one read would slow the screensaver's start.
        parent = Path(f"/proc/{os.getppid()}/cmdline").read_bytes()
        for daemon in ("swayidle", "hypridle"):
            if f"/install/{daemon}/start\0".encode() in parent:
                return daemon
    return None


def _run_demo(settings: Settings) -> None:
    from win95maze.apps import loop
    from win95maze.desktop.display.systems.system import TITLE
    from win95maze.desktop.display.window import Window

    _start_importing("win95maze.apps.demo")
    size = settings.resolution or DEFAULT_RESOLUTION
    with Window(TITLE, size) as window:
        from win95maze.apps.demo import Demo

        with contextlib.closing(Demo(window, settings)) as demo:
            loop.run(window, demo, settings.fps)


def _run_fullscreen(arguments: argparse.Namespace) -> None:
    # Whoever typed a flag is there to read the error. The file may have broken long ago.
    settings = combine(file_values(arguments.config, log.record), flag_values(arguments, refuse))
    if not claim_display():
        return
    from win95maze.desktop.display.fullscreen import Fullscreen

    _run_saver(Fullscreen, settings)


def _run_wallpaper(arguments: argparse.Namespace) -> None:
    if arguments.fullscreen or arguments.root or arguments.window_id is not None:
        raise BadInputError("--wallpaper can't go with --fullscreen, --root or --window-id")
    flags = flag_values(arguments, refuse)
    choose_wallpaper_system()
    from win95maze.apps import supervisor

    def load() -> Settings:
        return combine(_WALLPAPER_DEFAULTS, file_values(arguments.config, log.record), flags)

    def draw(on_ready: Callable[[], None]) -> None:
        from win95maze.apps import wallpaper

        wallpaper.run(load, arguments.config or config_file(), on_ready)

    supervisor.run(draw)


def _embed(parent: int | None, arguments: argparse.Namespace) -> None:
    settings = load_settings(arguments, log.record)
    # The host's window is an X11 one, even on a Wayland desktop.
    os.environ["PYGLFW_LIBRARY_VARIANT"] = "x11"
    from win95maze.desktop.display.embedded import Embedded

    _run_saver(functools.partial(Embedded, parent), settings)


def _run_saver(open_display: "Callable[[], SaverDisplay]", settings: Settings) -> None:
    from win95maze.apps import loop

    slow = is_slow_to_make(settings)
    if not slow:  # Otherwise the screen should go black first, and an import would delay that.
        _start_importing("win95maze.apps.saver")
    with contextlib.closing(open_display()) as display:

        def make_saver() -> "Saver":
            from win95maze.apps.saver import Saver

            return Saver(display, settings, log.record)

        if slow:
            from win95maze.apps.background import behind_black

        if saver := behind_black(display, make_saver) if slow else make_saver():
            with contextlib.closing(saver):
                loop.run(display, saver, settings.fps)


def _start_importing(module: str) -> None:
    """Import a module on a thread, while the GL driver, which takes as long, is loading."""
    threading.Thread(target=importlib.import_module, args=(module,)).start()


def _window_id(text: str, source: str) -> int:
    with contextlib.suppress(ValueError):
        number = int(text, 16 if text.strip().lower().startswith("0x") else 10)
        if 0 < number < 2**32 or (number and sys.platform == "win32"):  # A HWND may be negative.
            return number
    raise BadInputError(
        f"{source} must be a window's id, such as 0x2a00007 or 44040199, not {text!r:.60}"
    )
