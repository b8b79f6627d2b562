"""What people install is complete: it runs from any folder, with the checkout out of reach."""

import os
import subprocess
import sys
import tarfile
import zipfile

from environment import ROOT
from PIL import Image

from tests.rigs.pictures import shows_maze


def build(source, target, into):
    command = [sys.executable, "-m", "hatchling", "build", "-t", target, "-d", into]
    subprocess.run(command, cwd=source, check=True, capture_output=True)
    return next(into.iterdir())


def test_a_wheel_built_from_the_source_archive_draws_a_maze(tmp_path, win95maze):
    with tarfile.open(build(ROOT, "sdist", tmp_path / "sdist")) as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)
        archive.extractall(tmp_path / "source")
    wheel = build(next((tmp_path / "source").iterdir()), "wheel", tmp_path / "wheel")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site := tmp_path / "site")
        shipped = {name.removeprefix("win95maze/") for name in archive.namelist()}

    for folder, base in (("shaders", ROOT), ("meshes", ROOT), (".", ROOT / "win95maze")):
        files = (path for path in (base / folder).rglob("*.*") if path.suffix != ".pyc")
        assert {path.relative_to(base).as_posix() for path in files} <= shipped

    installed = os.environ | {"PYTHONPATH": str(site)}
    where = [
        sys.executable,
        "-c",
        "from win95maze.base.folders import assets; print(assets('meshes'))",
    ]
    assert str(site) in subprocess.check_output(where, env=installed, cwd=tmp_path, text=True)
    win95maze("render", "maze.png", "--seed", 1, "--resolution", "160x90", env=installed)
    assert shows_maze(Image.open(tmp_path / "maze.png").convert("RGB"))
