"""Setting up for a build, and starting it. It needs nothing but Python."""

import shutil
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

from environment import DEVELOPMENT, ROOT, prepare


def start_build(module: str, programs: Mapping[str, str], folder: Path, *arguments: str) -> int:
    """Run a module that builds into a folder. `programs` are its tools, with Debian's packages."""
    if sys.platform != "linux":
        sys.exit("This is built on Linux. On Windows, WSL will do.")
    if not shutil.which("micromamba"):
        sys.exit("micromamba is not installed. It fetches the bundled Python from conda-forge.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        sys.exit(f"Can't make the folder {folder}: {error.strerror}.")
    try:
        python = prepare(DEVELOPMENT, packages=tuple(programs.values()))
        for program, package in programs.items():
            if not shutil.which(program):
                sys.exit(f"{program} is not installed. Install your system's {package}.")
        command = [str(python), "-m", module, str(folder.absolute()), *arguments]
        return subprocess.run(command, cwd=ROOT / "scripts").returncode
    except KeyboardInterrupt:
        return 130
