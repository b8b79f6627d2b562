"""The list of what the installer copies. An upgrade or an uninstall removes that and no more.

A line is a path inside the program's folder. A folder's line ends in a backslash, and comes after
all that is in it. Python's `__pycache__` folders are left out, and go with the folder they are in.
`first-release.txt` is this list for the first released installer, which kept none.
"""

from collections.abc import Iterator
from pathlib import Path, PureWindowsPath


def write(program: Path, file: Path) -> None:
    # In ASCII, because NSIS reads a file in the user's own code page.
    file.write_bytes("".join(f"{line}\n" for line in _lines(program, program)).encode("ascii"))


def _lines(folder: Path, program: Path) -> Iterator[str]:
    for path in sorted(folder.iterdir()):
        name = PureWindowsPath(path.relative_to(program))
        if not path.is_dir():
            yield str(name)
        elif path.name != "__pycache__":
            yield from _lines(path, program)
            yield f"{name}\\"
