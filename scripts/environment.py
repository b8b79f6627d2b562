"""Makes a virtual environment with win95maze in it. It needs nothing but Python.

Setting up reports on standard error, because standard output may be a maze or a trace.
"""

import hashlib
import os
import platform
import subprocess
import sys
import sysconfig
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
        # An older release with a wheel is better than the newest one, which would need a compiler.
        pip += ["--prefer-binary", *(["--editable"] if editable else [])]
        _step("Installing win95maze", *pip, wanted)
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
        advice = wheel_advice(sysconfig.get_platform(), platform.machine())
        sys.exit(f"{title} failed: see the message above." + (advice if "pip" in command else ""))


def wheel_advice(built_for: str, machine: str) -> str:
    """Why pip may have wanted a compiler, given Python's platform and the processor."""
    if built_for in ("win-arm64", "win32"):
        kind = "Windows on Arm" if built_for == "win-arm64" else "32-bit Python"
        return (
            f"\nThere is no ready-built slimgui for {kind}. Use our Windows installer,"
            " or run this with Python for 64-bit Intel (x64), which Windows 11 on Arm also runs."
        )
    if built_for.startswith("macosx") and machine == "x86_64":
        return (
            "\nThere is no ready-built slimgui for Intel Macs, so pip has to compile it."
            " Install Apple's compiler with `xcode-select --install`, and run this again."
        )
    return (
        "\nIf pip wanted a compiler, a library has no ready-built wheel yet for Python"
        f" {platform.python_version()} on {machine}. Run this with an earlier Python, from 3.11."
    )
