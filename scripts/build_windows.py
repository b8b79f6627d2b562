"""Build the Windows installer, on Linux. It needs micromamba, and sets up the rest."""

import argparse
import shutil
import subprocess
import sys
from pathlib import Path

from environment import DEVELOPMENT, ROOT, prepare
from system_packages import FOR_WINDOWS_INSTALLER

_PROGRAMS = {
    "makensis": "Debian's nsis",
    "x86_64-w64-mingw32-gcc": "Debian's gcc-mingw-w64-x86-64-win32",
}


def main(words: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("folder", metavar="FOLDER", type=Path, help="where to write the .exe")
    folder = parser.parse_args(words).folder.absolute()
    if sys.platform != "linux":
        sys.exit("The Windows installer is built on Linux. On Windows, WSL will do.")
    if not shutil.which("micromamba"):
        sys.exit("micromamba is not installed. It fetches Windows Python from conda-forge.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        sys.exit(f"Can't make the folder {folder}: {error.strerror}.")
    python = prepare(DEVELOPMENT, packages=FOR_WINDOWS_INSTALLER)
    for program, package in _PROGRAMS.items():
        if not shutil.which(program):
            sys.exit(f"{program} is not installed. Install your system's equivalent of {package}.")
    return subprocess.run([python, "-m", "windows.build", folder], cwd=ROOT / "scripts").returncode


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
