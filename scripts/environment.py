"""Makes a virtual environment with win95maze in it. It needs nothing but Python.

Setting up reports on standard error, because standard output may be a maze or a trace.
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

# Before anything that an old Python would trip over, and before pip can check.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        f"win95maze needs Python 3.11 or later, and this is {sys.version.split()[0]}.\n"
        "Install a later one (on Ubuntu 22.04: python3.11), and run this script with that."
    )

import system_packages

ROOT = Path(__file__).resolve().parent.parent
DEVELOPMENT = ROOT / ".venv"


def prepare(
    folder: Path, extras: str = "", *, editable: bool = True, packages: tuple[str, ...] = ()
) -> Path:
    """Install the system's packages and then ours, and return the environment's interpreter.

    An editable install is only repeated when `pyproject.toml` has changed.
    """
    system_packages.install(packages)
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not _has_pip(python):
        _step(f"Making {folder}", sys.executable, "-m", "venv", "--clear", str(folder))

    wanted = f"{ROOT}[{extras}]" if extras else str(ROOT)
    digest = hashlib.sha256(os.fsencode(wanted) + (ROOT / "pyproject.toml").read_bytes())
    stamp = folder / f"installed-{digest.hexdigest()[:16]}"
    if not (editable and stamp.exists()):
        pip = [str(python), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        _step("Installing win95maze", *pip, *(["--editable"] if editable else []), wanted)
        stamp.touch()
    return python


def _has_pip(python: Path) -> bool:
    """Not if making it was cut short, or if the system's Python has been upgraded since."""
    try:
        return not subprocess.run(
            [python, "-I", "-c", "import pip"], capture_output=True
        ).returncode
    except OSError:
        return False


def _step(title: str, *command: str) -> None:
    print(title, file=sys.stderr)
    if subprocess.run(command, stdout=sys.stderr).returncode:
        sys.exit(f"{title} failed: see the message above.")
