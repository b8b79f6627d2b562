"""Browse: where it opens, Windows' drives, and names in other scripts."""

from types import SimpleNamespace

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.misc.psCharStrings import T2CharString
from PIL import ImageFont

from tests.tools import require
from tests.ui.user_input import keys
from win95maze.desktop.display.headless import Headless
from win95maze.ui.dialogs import FileBrowser
from win95maze.ui.gui import Gui

SIZE = (440, 330)


@pytest.fixture
def browse():
    """`browse(start, *keys)` is the folder that is chosen, and a picture of the list."""
    with Headless(SIZE) as screen:
        gui = Gui(screen.gl)

        def browse(start, *presses):
            browser = FileBrowser("Browse", "folder", start)
            for events in ([], [], keys(*presses)):
                gui.update(events, SIZE, 1, lambda: browser.closed or browser.describe(gui))
                gui.draw(screen.activate())
            return browser.choice, screen.read().crop((10, 70, 400, 110)).tobytes()

        yield browse
        gui.release()


def test_it_opens_in_the_pictures_folder_or_else_at_home(browse, home):
    assert browse(None, "enter")[0] == home
    (home / "Pictures").mkdir()
    assert browse(None, "enter")[0] == home / "Pictures"


@pytest.mark.parametrize("names", [("Отпуск", "Свечка"), ("夏休み", "写真集")])
def test_names_in_other_scripts_are_not_rows_of_boxes(browse, tmp_path, names):
    require("fc-match")
    pictures = set()
    for number, name in enumerate(names):
        (tmp_path / str(number) / name).mkdir(parents=True)
        pictures.add(browse(tmp_path / str(number))[1])
    assert len(pictures) == 2


@pytest.mark.parametrize("key", ["alt+d", "backspace"])
def test_windows_drives_are_listed(browse, tmp_path, monkeypatch, key):
    drives = [SimpleNamespace(mountpoint=str(each)) for each in ("/", tmp_path)]
    monkeypatch.setattr("win95maze.ui.dialogs.sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr("psutil.disk_partitions", lambda all: drives)
    presses = [key, "tab", "tab", "tab", "tab", "tab"] if key == "alt+d" else [key]
    assert browse(tmp_path.parents[-1], *presses, "down", "alt+f")[0] == tmp_path


def test_a_font_that_imgui_cannot_read_is_passed_over(browse, tmp_path, monkeypatch):
    builder = FontBuilder(1000, isTTF=False)
    builder.setupGlyphOrder([".notdef"])
    builder.setupCharacterMap({})
    builder.setupCFF2({".notdef": T2CharString(program=[])})
    builder.setupHorizontalMetrics({".notdef": (500, 0)})
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.save(file := str(tmp_path / "variable.otf"))
    font = ImageFont.truetype(file, 100)
    monkeypatch.setattr("win95maze.ui.typeface.sans_fonts_with", lambda letter, size: [font])
    (tmp_path / "夏").mkdir()
    assert browse(tmp_path, "down", "alt+f")[0] == tmp_path / "夏"
