"""Makes a virtual environment with win95maze in it. It needs nothing but Python."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

import system_packages

ROOT = Path(__file__).resolve().parent.parent
DEVELOPMENT = ROOT / ".venv"


def prepare(
    folder: Path, extras: str = "", *, editable: bool = True, packages: tuple[str, ...] = ()
) -> Path:
    """Install the system's packages and then ours, and return the environment's interpreter.

    An editable install is only repeated when `pyproject.toml` has changed.
    """
    if sys.version_info < (3, 11):  # noqa: UP036 (this runs before pip can check)
        sys.exit("win95maze needs Python 3.11 or later.")
    system_packages.install(packages)
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not (python.exists() and any(python.parent.glob("pip*"))):
        _step(f"Making {folder}", sys.executable, "-m", "venv", "--clear", str(folder))

    wanted = f"{ROOT}[{extras}]" if extras else str(ROOT)
    digest = hashlib.sha256(os.fsencode(wanted) + (ROOT / "pyproject.toml").read_bytes())
    stamp = folder / f"installed-{digest.hexdigest()[:16]}"
    if not (editable and stamp.exists()):
        pip = [str(python), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        _step("Installing win95maze", *pip, *(["--editable"] if editable else []), wanted)
        stamp.touch()
    return python


def _step(title: str, *command: str) -> None:
    print(title, flush=True)
    if subprocess.run(command).returncode:
        sys.exit(f"{title} failed: see the message above.")
