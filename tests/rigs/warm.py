"""Runs the command in a process that is forked from one with our libraries already imported.

Importing them is most of the cost of a short command. Our own modules are still imported afresh.
"""

import multiprocessing
import os
import runpy
import subprocess
import sys
import tempfile
from pathlib import Path

_LIBRARIES = [
    *("argparse", "av", "charset_normalizer", "filelock", "moderngl", "msgspec", "numpy"),
    *("PIL.Image", "PIL.PngImagePlugin", "platformdirs", "psutil", "pyrr", "slimgui", "tomlkit"),
    *("tomllib", "tqdm", __name__),
]
_SERVER = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
if sys.platform != "win32":
    _SERVER.set_forkserver_preload(_LIBRARIES)


def _start_up_variables():
    return {
        name: value
        for name, value in os.environ.items()
        if name.startswith(("LC_", "LANG", "PYTHON"))
    }


_AT_START = _start_up_variables()


def can_run():
    """Not if a test has changed a variable that Python reads only as it starts."""
    return _start_up_variables() == _AT_START


def run(words, cwd, timeout, text):
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, name) for name in ("stdout", "stderr")]
        process = _SERVER.Process(target=_command, args=(words, cwd, dict(os.environ), files))
        process.start()
        process.join(timeout)
        process.kill()
        process.join()
        streams = (file.read_text() if text else file.read_bytes() for file in files)
        return subprocess.CompletedProcess(words, process.exitcode, *streams)


def _command(words, cwd, environment, files):
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(environment)
    for number, file in enumerate(files, 1):
        os.dup2(os.open(file, os.O_WRONLY | os.O_CREAT), number)
    sys.path.insert(0, str(cwd))
    sys.argv[1:] = words
    sys.orig_argv[1:] = ["-m", "win95maze", *words]
    runpy.run_module("win95maze", run_name="__main__", alter_sys=True)
