"""Windows' hidden attribute, with Windows Python under Wine."""

import json

import pytest

from tests.media.photos.test_loader import album
from tests.rigs.wine import CACHE, ROOT, Wine, windows_path
from tests.tools import require
from win95maze.media.photos.photo_files import HIDDEN, PHOTO

pytestmark = pytest.mark.slow_host

HIDE_AND_LIST = """
import ctypes, json, os, sys
root, folder, *hidden = sys.argv[1:]
for name in hidden:
    assert ctypes.windll.kernel32.SetFileAttributesW(os.path.join(folder, name), 2)
sys.path.insert(0, root)
from win95maze.media.photos.photo_files import list_files
print(json.dumps({os.path.basename(path): kind for path, kind in list_files(folder)}))
"""


def test_hidden_files_and_folders_are_skipped(xvfb, tmp_path):
    python = CACHE / "python" / "python.exe"
    require("wine", "wineserver", *([] if python.exists() else ["micromamba"]))
    album(album(tmp_path / "photos", [1, 2]) / "private", [3])
    folders = windows_path(ROOT), windows_path(tmp_path / "photos")
    with Wine(xvfb.name, tmp_path / "prefix") as wine:
        wine.become_windows_10()
        listed = wine.run(python, "-B", "-c", HIDE_AND_LIST, *folders, "2.png", "private")
    assert json.loads(listed) == {"1.png": PHOTO, "2.png": HIDDEN, "private": HIDDEN}
