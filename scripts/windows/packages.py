"""win95maze and the pinned wheels that it needs on Windows."""

import shutil
import sys
import zipfile
from pathlib import Path

from windows import runtime
from windows.tools import HERE, ROOT, run

_LICENCE_NAMES = ("licen", "copying", "notice")


def fetch(folder: Path) -> list[Path]:
    pip = [sys.executable, "-m", "pip", "--disable-pip-version-check"]
    target = ["--platform=win_amd64", f"--python-version={runtime.SERIES}", "--only-binary=:all:"]
    pinned = ["--no-deps", "--require-hashes", "--requirement", HERE / "wheels.txt"]
    run("Fetching the Windows wheels", *pip, "download", "--dest", folder, *target, *pinned)
    run("Building win95maze's wheel", *pip, "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    return sorted(folder.glob("*.whl"))


def unpack(wheel: Path, program: Path) -> None:
    """Put a wheel where the program's Python finds it, and its licences where a person does."""
    packages = program / "Lib/site-packages"
    with zipfile.ZipFile(wheel) as archive:
        # Leave out numpy's own tests, which are a third of it.
        names = [name for name in archive.namelist() if "/tests/" not in name]
        archive.extractall(packages, names)
    release = "-".join(wheel.name.split("-")[:2])
    for library in packages.glob(f"{release}.data/platlib/*"):  # pip would move these up too.
        shutil.move(library, packages)
    shutil.rmtree(packages / f"{release}.data", ignore_errors=True)
    about = packages / f"{release}.dist-info"
    licences = [path for path in about.iterdir() if path.name.lower().startswith(_LICENCE_NAMES)]
    if not licences:
        sys.exit(f"{wheel.name} has no licence file, so it can't be bundled.")
    folder = program / "licenses" / release
    folder.mkdir(parents=True)
    for path in licences:
        if path.is_dir():
            shutil.copytree(path, folder, dirs_exist_ok=True)
        else:
            shutil.copy(path, folder)
    if (missing := HERE / "licenses" / release).is_dir():  # Texts that the wheel only links to.
        shutil.copytree(missing, folder, dirs_exist_ok=True)
