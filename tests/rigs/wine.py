"""Windows Python under Wine. It takes a while and 1 GB to build, so it is kept between runs."""

import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

import platformdirs
import pytest

from tests.rigs.waiting import wait_for

ROOT = Path(__file__).parents[2]
CACHE = platformdirs.user_cache_path("win95maze-wine")  # Before any test moves the home folder.
_OWN_ENVIRONMENT = dict(os.environ)  # With the user's settings for pip and micromamba.
SCRIPTS = CACHE / "venv/Scripts"
FIRST_RELEASE = "41bf001"


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


class Wine:
    def __init__(self, display, prefix=CACHE / "prefix", user=None):
        self.prefix = prefix
        self.environment = {
            **{name: value for name, value in os.environ.items() if not name.startswith("PIP_")},
            "DISPLAY": display,
            "LC_ALL": "C.UTF-8",
            "PYTHONUTF8": "1",
            "WINEDEBUG": "-all",
            "WINEPREFIX": str(prefix),
            **({"USER": user} if user else {}),
            # numpy needs functions that only Microsoft's C library has. The others ask to download.
            "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree=;mshtml=",
        }

    def __enter__(self):
        CACHE.mkdir(parents=True, exist_ok=True)
        self.prefix.mkdir(parents=True, exist_ok=True)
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

    def start_with_no_console(self, program, *words):
        """As Explorer starts a program: with no standard streams."""
        return self.start("start", "/wait", "/unix", program, *words)

    def local_path(self, path):
        """Where a file on drive C: is."""
        return self.prefix / "drive_c" / path.removeprefix("C:\\").replace("\\", "/")

    def become_windows_10(self):
        """With Microsoft's C library, which is part of Windows 10, but still with no Python."""
        self._quietly("wine", "winecfg", "-v", "win10")
        ours = self.local_path("windows/system32/ucrtbase.dll")
        ours.unlink()
        shutil.copy(_fetch_python() / ours.name, ours)

    def install_project(self, source=ROOT, scripts=SCRIPTS):
        """Put a tree's wheel, and whatever it needs, into a Windows environment."""
        if not (scripts / "pip.exe").exists():
            self._quietly("wine", "winecfg", "-v", "win10")
            self.run(_fetch_python() / "python.exe", "-m", "venv", windows_path(scripts.parent))
        wheels = CACHE / "wheels"
        project = tomllib.loads((source / "pyproject.toml").read_text("utf-8"))["project"]
        # pip reads markers for the system that it runs on, so Windows' own needs are named.
        needs = [need for need in project["dependencies"] if ";" not in need] + ["colorama"]
        target = ["--platform=win_amd64", "--python-version=3.11", "--only-binary=:all:"]
        _pip("download", "--dest", wheels, *target, *needs)
        _pip("wheel", "--no-deps", "--wheel-dir", wheels, source)
        pip = [scripts / "python.exe", "-m", "pip", "--disable-pip-version-check", "install"]
        pip += ["--no-index", "--no-compile", "--find-links", windows_path(wheels)]
        self.run(*pip, "--force-reinstall", "--no-deps", "win95maze")
        self.run(*pip, "win95maze")

    def _quietly(self, *command):
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        subprocess.run(command, env=self.environment, timeout=600, check=False, **quiet)


def _fetch_python():
    python = CACHE / "python"
    if not (python / "python.exe").exists():
        create = ["micromamba", "create", "--yes", "--quiet", "--prefix", python]
        source = ["--platform=win-64", "--override-channels", "--channel=conda-forge"]
        subprocess.run([*create, *source, "python=3.11"], env=_OWN_ENVIRONMENT, check=True)
    shutil.rmtree(python / "lib", ignore_errors=True)  # To Wine, it hides `Lib`.
    return python


def build_installer(folder):
    """The installer that $WIN95MAZE_INSTALLER names, or else one built from this tree."""
    if named := _OWN_ENVIRONMENT.get("WIN95MAZE_INSTALLER"):
        return Path(named).absolute()
    command = [sys.executable, ROOT / "scripts/build_windows.py", folder]
    subprocess.run(command, env=_OWN_ENVIRONMENT, check=True)
    (installer,) = folder.iterdir()
    return installer


def released_installer():
    """The first release's, built by its own scripts and kept between runs."""
    folder = CACHE / "released"
    if not any(folder.glob("*.exe")):
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory() as source:
            check_out(FIRST_RELEASE, source)
            environment = {**_OWN_ENVIRONMENT, "PYTHONPATH": source}
            command = [sys.executable, "-m", "windows.build", folder]
            subprocess.run(command, cwd=Path(source, "scripts"), env=environment, check=True)
    return next(folder.glob("*.exe"))


def check_out(commit, folder):
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip(f"this clone has no commit {commit}")
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)


def _pip(*words):
    command = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check", *words]
    subprocess.run(command, env=_OWN_ENVIRONMENT, check=True)
