"""Assembles the program's folder and packs it. `build_windows.py` runs this once it has set up."""

import shutil
import sys
import tempfile
import tomllib
from pathlib import Path

from PIL import Image

from win95maze.base.identity import ICON_FILE
from win95maze.desktop.install.hosts.windows import icon_bytes
from windows import file_list, packages, runtime
from windows.tools import HERE, ROOT, run

MOST_BYTES = 70_000_000
_MINGW = "x86_64-w64-mingw32-"
_SIDE_SIZE = (164, 314)  # What NSIS's welcome page has room for.
_DESKTOP_TEAL = (0, 128, 128)


def build(folder: Path) -> Path:
    """Write the installer into a folder, and return its path."""
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    installer = folder / f"win95maze-{version}-setup.exe"
    with tempfile.TemporaryDirectory() as temporary:
        work = Path(temporary)
        program = work / "program"
        runtime.copy(runtime.fetch(work / "windows", "win-64"), program)
        for wheel in packages.fetch(work / "wheels"):
            packages.unpack(wheel, program)
        shutil.copy(HERE / "NOTICES.txt", program / "licenses")
        _compile_python(work, program)
        _draw_pictures(work)
        _compile_launchers(work, program, version)
        packed = _pack(work, program, version)
        if (size := packed.stat().st_size) > MOST_BYTES:
            sys.exit(f"The installer is {size:,} bytes, which is over {MOST_BYTES:,}.")
        shutil.move(packed, installer)
    return installer


def _compile_python(work: Path, program: Path) -> None:
    """Or the first start would take many seconds. Only the same Python writes the same bytecode."""
    python = runtime.fetch(work / "native") / "bin/python"
    # By hash, because the files' times don't survive every file system and time zone.
    options = ["-q", "-j0", "--invalidation-mode=unchecked-hash", "-s", program]
    run("Compiling the Python files", python, "-I", "-m", "compileall", *options, program / "Lib")


def _draw_pictures(work: Path) -> None:
    (work / "icon.ico").write_bytes(icon_bytes())
    side = Image.new("RGB", _SIDE_SIZE, _DESKTOP_TEAL)
    with Image.open(ICON_FILE) as icon:
        small = icon.resize((128, 128))
    side.paste(small, ((side.width - small.width) // 2, 40), small)
    side.save(work / "side.bmp")


def _compile_launchers(work: Path, program: Path, version: str) -> None:
    numbers = ",".join(_four_numbers(version))
    header = f'#define VERSION_TEXT "{version}"\n#define VERSION_NUMBERS {numbers}\n'
    (work / "version.h").write_text(header)
    for name in ("launcher.rc", "launcher.manifest"):
        shutil.copy(HERE / name, work)
    run("Compiling the resources", f"{_MINGW}windres", "launcher.rc", "resources.o", cwd=work)
    gcc = [f"{_MINGW}gcc", "-Os", "-s", "-Wall", "-Wextra", "-Werror", "-municode"]
    gcc += [f'-DPYTHON_DLL=L"{runtime.DLL}"', str(HERE / "launcher.c"), str(work / "resources.o")]
    for name, kind in (("win95maze.exe", "-DCONSOLE"), ("win95maze-saver.exe", "-mwindows")):
        run(f"Compiling {name}", *gcc, kind, "-o", program / name)
    shutil.copy(program / "win95maze-saver.exe", program / "Win95 Maze.scr")


def _pack(work: Path, program: Path, version: str) -> Path:
    packed = work / "packed.exe"
    file_list.write(program, work / "files.txt")
    values = {
        "VERSION": version,
        "VERSION_NUMBERS": ".".join(_four_numbers(version)),
        "PROGRAM": program,
        "FILE_LIST": work / "files.txt",
        "PYTHON_DLL": runtime.DLL,
        "KILOBYTES": sum(path.stat().st_size for path in program.rglob("*")) // 1024,
        "ICON": work / "icon.ico",
        "SIDE_PICTURE": work / "side.bmp",
        "OUTPUT": packed,
    }
    defines = [f"-D{name}={value}" for name, value in values.items()]
    run("Packing the installer", "makensis", "-V2", "-WX", *defines, HERE / "installer.nsi")
    return packed


def _four_numbers(version: str) -> list[str]:
    """A version as Windows wants it: 1.2rc1 is 1.0.0.0, and 1.2.3 is 1.2.3.0."""
    return [part if part.isdigit() else "0" for part in [*version.split("."), *"000"][:4]]


if __name__ == "__main__":
    made = build(Path(sys.argv[1]))
    print(f"{made} ({made.stat().st_size / 1e6:.1f} MB)")
