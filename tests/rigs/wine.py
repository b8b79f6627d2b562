"""Windows Python under Wine. It takes a while and 1 GB to build, so it is kept between runs."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import platformdirs

from tests.rigs.waiting import wait_for

ROOT = Path(__file__).parents[2]
CACHE = platformdirs.user_cache_path("win95maze-wine")  # Before any test moves the home folder.
_OWN_ENVIRONMENT = dict(os.environ)  # With the user's settings for pip and micromamba.
SCRIPTS = CACHE / "venv/Scripts"


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


class Wine:
    def __init__(self, display):
        self.environment = {
            **{name: value for name, value in os.environ.items() if not name.startswith("PIP_")},
            "DISPLAY": display,
            "LC_ALL": "C.UTF-8",
            "PYTHONUTF8": "1",
            "WINEDEBUG": "-all",
            "WINEPREFIX": str(CACHE / "prefix"),
            # numpy needs functions that only Microsoft's C library has. The others ask to download.
            "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree=;mshtml=",
        }

    def __enter__(self):
        (CACHE / "prefix").mkdir(parents=True, exist_ok=True)
        self._quietly("wineserver", "--persistent")
        self._quietly("wine", "wineboot")
        return self

    def __exit__(self, *error):
        self._quietly("wineserver", "--kill")  # Only what runs in our own prefix.
        self._quietly("wineserver", "--wait")

    def start(self, *words):
        # Windows Python needs its standard streams to be pipes.
        streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        command = ["wine", *map(str, words)]
        return subprocess.Popen(command, env=self.environment, cwd=CACHE, **streams)

    def finish(self, process, status=0):
        """Return its output, without waiting for the services that have inherited its pipe."""
        os.set_blocking(process.stdout.fileno(), False)
        chunks = []

        def has_ended():
            ended = process.poll() is not None
            chunks.append(process.stdout.read() or b"")
            return ended

        wait_for(has_ended, process.args, seconds=300)
        output = b"".join(chunks).decode(errors="replace").replace("\r\n", "\n")
        assert process.returncode == status, output
        assert "Traceback" not in output, output
        return output

    def run(self, *words, status=0):
        return self.finish(self.start(*words), status)

    def install_project(self):
        """Put today's wheel, and whatever it needs, into a Windows environment."""
        if not (SCRIPTS / "pip.exe").exists():
            self._make_environment()
        wheels = CACHE / "wheels"
        project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
        # pip reads markers for the system that it runs on, so Windows' own needs are named.
        needs = [need for need in project["dependencies"] if ";" not in need] + ["colorama"]
        target = ["--platform=win_amd64", "--python-version=3.11", "--only-binary=:all:"]
        _pip("download", "--dest", wheels, *target, *needs)
        _pip("wheel", "--no-deps", "--wheel-dir", wheels, ROOT)
        pip = [SCRIPTS / "python.exe", "-m", "pip", "--disable-pip-version-check", "install"]
        pip += ["--no-index", "--no-compile", "--find-links", windows_path(wheels)]
        self.run(*pip, "--force-reinstall", "--no-deps", "win95maze")
        self.run(*pip, "win95maze")

    def _make_environment(self):
        python = CACHE / "python"
        if not (python / "python.exe").exists():
            create = ["micromamba", "create", "--yes", "--quiet", "--prefix", python]
            source = ["--platform=win-64", "--override-channels", "--channel=conda-forge"]
            subprocess.run([*create, *source, "python=3.11"], env=_OWN_ENVIRONMENT, check=True)
        shutil.rmtree(python / "lib", ignore_errors=True)  # To Wine, it hides `Lib`.
        self._quietly("wine", "winecfg", "-v", "win10")
        self.run(python / "python.exe", "-m", "venv", windows_path(SCRIPTS.parent))

    def _quietly(self, *command):
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        subprocess.run(command, env=self.environment, timeout=600, check=False, **quiet)


def _pip(*words):
    command = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check", *words]
    subprocess.run(command, env=_OWN_ENVIRONMENT, check=True)
