"""Windows CPython and its C++ runtime, from conda-forge, cut down to what the maze can use."""

import shutil
from pathlib import Path

from bundle import python

DLL = f"python{python.SERIES.replace('.', '')}.dll"

# The files to take from each package. Windows 10 has the C runtime, but not the C++ one.
FILES = {
    "python": ("python.exe", "pythonw.exe", "python3.dll", DLL),
    "vc14_runtime": ("vcruntime140.dll", "vcruntime140_1.dll", "msvcp140.dll"),
    "bzip2": ("Library/bin/libbz2.dll",),
    "libexpat": ("Library/bin/libexpat.dll",),
    "libffi": ("Library/bin/ffi-8.dll",),
    "liblzma": ("Library/bin/liblzma.dll",),
    "libmpdec": ("Library/bin/libmpdec-4.dll",),
    "libzlib": ("zlib.dll",),
}
# `platform` is quicker without `_wmi`, and under Wine that crashes.
_UNUSED = shutil.ignore_patterns(*python.UNUSED, "_wmi.pyd", "*.ico")


def copy(environment: Path, program: Path) -> None:
    for name in ("Lib", "DLLs"):
        shutil.copytree(environment / name, program / name, ignore=_UNUSED)
    for files in FILES.values():
        for file in files:
            shutil.copy(environment / file, program)
    # With this file, Python ignores PYTHONPATH, the registry and any other Python's packages.
    (program / DLL).with_suffix("._pth").write_text("Lib\nDLLs\nLib\\site-packages\n")
