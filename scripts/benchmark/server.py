"""A private X server, and programs that end when their block does."""

import contextlib
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import psutil

Size = tuple[int, int]


class Server(NamedTuple):
    name: str
    process: psutil.Popen
    environment: dict[str, str]
    """For its clients: software rendering, and none of the user's own settings."""


@contextlib.contextmanager
def running(command: Sequence[str], **options: Any) -> Iterator[psutil.Popen]:
    with psutil.Popen(command, **options) as process:
        try:
            yield process
        finally:
            with contextlib.suppress(psutil.NoSuchProcess):
                process.terminate()
                process.resume()
                if psutil.wait_procs([process], timeout=10)[1]:
                    print(f"{command} ignored SIGTERM, and was killed", file=sys.stderr)
                    process.kill()


@contextlib.contextmanager
def x_server(size: Size) -> Iterator[Server]:
    read_end, write_end = os.pipe()
    screen = f"{size[0]}x{size[1]}x24"
    xvfb = ["Xvfb", "-displayfd", str(write_end), "-noreset", "-s", "0", "-screen", "0", screen]
    with (
        tempfile.TemporaryDirectory() as no_settings,
        running(xvfb, pass_fds=[write_end], stderr=subprocess.DEVNULL) as process,
    ):
        os.close(write_end)
        with os.fdopen(read_end) as pipe:
            name = f":{pipe.readline().strip()}"
        environment = os.environ | {
            "DISPLAY": name,
            "LIBGL_ALWAYS_SOFTWARE": "1",
            "XDG_CONFIG_HOME": no_settings,
            "PYTHONPATH": str(Path(__file__).parent.parent),
        }
        # An installed program has its bytecode compiled already.
        for variable in ("WAYLAND_DISPLAY", "PYTHONDONTWRITEBYTECODE"):
            environment.pop(variable, None)
        yield Server(name, process, environment)
