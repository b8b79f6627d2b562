"""Windows CPython and its C++ runtime, from conda-forge, cut down to what the maze can use."""

import json
import shutil
from pathlib import Path

from windows.tools import run

VERSION = "3.13.15"
SERIES = VERSION.rpartition(".")[0]
DLL = f"python{SERIES.replace('.', '')}.dll"

# The files to take from each package. Windows 10 has the C runtime, but not the C++ one.
_FILES = {
    "python": ("python.exe", "pythonw.exe", "python3.dll", DLL),
    "vc14_runtime": ("vcruntime140.dll", "vcruntime140_1.dll", "msvcp140.dll"),
    "bzip2": ("Library/bin/libbz2.dll",),
    "libexpat": ("Library/bin/libexpat.dll",),
    "libffi": ("Library/bin/ffi-8.dll",),
    "liblzma": ("Library/bin/liblzma.dll",),
    "libmpdec": ("Library/bin/libmpdec-4.dll",),
    "libzlib": ("zlib.dll",),
}
# The maze uses no network and no database, and hashlib does without OpenSSL.
_UNUSED = shutil.ignore_patterns(
    *("_ssl.pyd", "_hashlib.pyd", "_sqlite3.pyd", "_tkinter.pyd", "*_test*", "_test*", "xx*.pyd"),
    *("sqlite3", "tkinter", "turtle*", "idlelib", "test", "ensurepip", "venv", "pydoc_data"),
    "_wmi.pyd",  # `platform` is quicker without it, and under Wine it crashes.
    *("site-packages", "__pycache__", "*.ico"),
)


def fetch(folder: Path, platform: str | None = None) -> Path:
    """Make a conda environment that holds this Python, for this machine or for another."""
    source = ["--override-channels", "--channel=conda-forge"]
    source += [f"--platform={platform}"] if platform else []
    create = ["micromamba", "create", "--yes", "--prefix", folder, *source, f"python={VERSION}"]
    run(f"Fetching Python {VERSION} for {platform or 'this machine'}", *create)
    return folder


def copy(environment: Path, program: Path) -> None:
    """Copy Python into the program's folder, with the licence of each package that is used."""
    for name in ("Lib", "DLLs"):
        shutil.copytree(environment / name, program / name, ignore=_UNUSED)
    for record in environment.glob("conda-meta/*.json"):
        package = json.loads(record.read_bytes())
        if files := _FILES.get(package["name"]):
            for file in files:
                shutil.copy(environment / file, program)
            shutil.copytree(
                Path(package["extracted_package_dir"], "info/licenses"),
                program / "licenses" / f"{package['name']}-{package['version']}",
            )
    # With this file, Python ignores PYTHONPATH, the registry and any other Python's packages.
    (program / DLL).with_suffix("._pth").write_text("Lib\nDLLs\nLib\\site-packages\n")
