"""The packages' own Python, with the wheels, as it lies under /usr/lib/win95maze."""

import shutil
import tarfile
from pathlib import Path

from bundle import python, wheels
from bundle.tools import run

MACHINES = {"amd64": "x86_64", "arm64": "aarch64"}
_CONDA_PLATFORMS = {"amd64": "linux-64", "arm64": "linux-aarch64"}
LIBRARIES = {"python": "", "libexpat": "libexpat.so.1", "libffi": "libffi.so.8"}
"""The conda packages that are used, each with the library that is taken from it.

Python hands its own libraries to the graphics driver too. With conda's libstdc++, libgcc, zlib or
zstd, Mesa fails to load, so those come from the system.
"""
_UNUSED = shutil.ignore_patterns(
    *python.UNUSED,
    *("config-*", "curses", "_sysconfigdata_*conda*", "*.orig"),
    # Each of these needs another library, and the maze does without them.
    *("_bz2.*", "_lzma.*", "_decimal.*", "_uuid.*", "_curses*", "readline.*"),
)


def assemble(work: Path, program: Path, arch: str) -> tuple[Path, list[Path]]:
    """Fill the program's folder. Returns the conda environment, and each wheel's `.dist-info`."""
    machine, library = MACHINES[arch], f"lib/python{python.SERIES}"
    environment = python.fetch(work / "conda", _CONDA_PLATFORMS[arch])
    shutil.copytree(environment / library, program / library, ignore=_UNUSED)
    for name in filter(None, LIBRARIES.values()):
        shutil.copy(environment / "lib" / name, program / "lib")
    (program / "bin").mkdir()
    # The name has no version in it, so users' launchers outlive an upgrade of this Python.
    shutil.copy(environment / f"bin/python{python.SERIES}", program / "bin/python3")
    # With this file, Python ignores PYTHONPATH and the user's own packages.
    folders = (f"../{library}{each}\n" for each in ("", "/lib-dynload", "/site-packages"))
    (program / "bin/python3._pth").write_text("".join(folders))
    binaries = program / "bin/python3", *(program / library).glob("lib-dynload/*.so")
    run("Stripping Python", f"{machine}-linux-gnu-strip", "--strip-unneeded", *binaries)

    packages, has_moderngl = program / library / "site-packages", arch == "amd64"
    without = ["colorama"] if has_moderngl else ["colorama", "moderngl"]
    fetched = wheels.fetch(work / "wheels", _tags(machine), without)
    unpacked = [wheels.unpack(wheel, packages) for wheel in fetched]
    if not has_moderngl:
        unpacked.append(_compile_moderngl(work / "moderngl", environment, packages, machine))
    return environment, unpacked


def _tags(machine: str) -> list[str]:
    return [f"manylinux_2_28_{machine}", f"manylinux2014_{machine}"]


def _compile_moderngl(work: Path, environment: Path, packages: Path, machine: str) -> Path:
    """It has no wheel for Arm. Take another wheel's Python files, and compile its one C++ file."""
    target = [f"--python-version={python.SERIES}", f"--platform={_tags('x86_64')[0]}"]
    wheels.download(work, ["moderngl"], "--only-binary=:all:", *target)
    wheels.download(work, ["moderngl"], "--no-binary=moderngl")
    about = wheels.unpack(next(work.glob("*.whl")), packages)
    [foreign] = packages.glob("moderngl/mgl.*.so")
    foreign.unlink()
    with tarfile.open(next(work.glob("*.tar.gz"))) as archive:
        archive.extractall(work, filter="data")
    [source] = work.glob("*/src/moderngl.cpp")
    options = ["-shared", "-fPIC", "-O2", "-s", "-fpermissive"]
    options += [f"-I{environment}/include/python{python.SERIES}"]
    module = foreign.with_name(foreign.name.replace("x86_64", machine))
    run("Compiling moderngl", f"{machine}-linux-gnu-g++", *options, source, "-o", module)
    return about
