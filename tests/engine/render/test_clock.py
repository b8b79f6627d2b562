"""The clock's words, and where it is drawn."""

import contextlib
import locale
import os
import plistlib
import subprocess
import time
from types import SimpleNamespace

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image

from tests.engine.render.test_renderer import PLAIN, changed, corridor, extent, look
from tests.tools import require
from win95maze.engine.render import clock
from win95maze.engine.sim.mode import Playback
from win95maze.engine.theme.theme import Theme
from win95maze.media.look import load_look
from win95maze.modes.screensaver.screensaver import Screensaver
from win95maze.settings.load import combine

EVENING = time.mktime((2031, 3, 9, 21, 59, 7, 0, 0, -1))


@pytest.fixture
def speaking(tmp_path_factory, monkeypatch):
    """Builds one of the system's real locales, and makes it the user's."""

    def speak(name):
        require("localedef")
        folder = tmp_path_factory.getbasetemp() / name
        if not folder.exists():  # It takes seconds, so each is built once.
            folder.mkdir()
            command = ["localedef", "-i", name, "-f", "UTF-8", folder / f"{name}.UTF-8"]
            subprocess.run(command, check=True)
        monkeypatch.setenv("LOCPATH", os.fspath(folder))
        monkeypatch.setenv("LC_ALL", f"{name}.UTF-8")

    yield speak
    locale.setlocale(locale.LC_TIME, "C")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("en_US", ("03/09/2031", "09:59 PM")),
        ("de_DE", ("09.03.2031", "21:59")),
        ("fi_FI", ("09.03.2031", "21.59")),
        ("ko_KR", ("2031년 03월 09일", "21시 59분")),
    ],
)
def test_it_tells_the_time_in_the_users_own_format(studio, speaking, name, words):
    speaking(name)
    studio(look(clock=time.time))
    assert clock.words_for(EVENING) == words


@pytest.mark.parametrize(
    ("chosen", "lang", "date"),
    [
        ("de_DE", "", "09.03.2031"),
        ("en_DE", "", "09.03.2031"),
        ("zh-Hans_US@calendar=iso8601;rg=dezzzz", "", "09.03.2031"),
        ("de_DE", "C", "03/09/31"),
        ("en_001", "", "03/09/31"),
        (None, "", "03/09/31"),
    ],
)
def test_a_mac_that_sets_no_lang_has_its_regions_format(
    studio, speaking, home, monkeypatch, chosen, lang, date
):
    if "DE" in str(chosen).upper():
        speaking("de_DE")
    locale.setlocale(locale.LC_TIME, "C")
    for name, value in {"LC_ALL": "", "LC_TIME": "", "LANG": lang}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr("win95maze.base.date_locale.sys", SimpleNamespace(platform="darwin"))
    (folder := home / "Library/Preferences").mkdir(parents=True)
    preferences = (
        plistlib.dumps({"AppleLocale": chosen}, fmt=plistlib.FMT_BINARY) if chosen else b"?"
    )
    (folder / ".GlobalPreferences.plist").write_bytes(preferences)
    studio(look(clock=time.time))
    assert clock.words_for(EVENING)[0] == date


def test_a_locale_that_is_not_installed_is_no_fault(studio, monkeypatch):
    monkeypatch.setenv("LC_ALL", "xx_YY.UTF-8")
    assert changed(studio(look(clock=time.time))(corridor()), studio(look())(corridor())).any()


@pytest.mark.parametrize("size", [(400, 300), (1280, 720), (500, 1000)])
def test_it_drifts_and_stays_whole_and_keeps_time(studio, size):
    bare, shoot = studio(PLAIN, size)(corridor()), studio(replace(PLAIN, clock=lambda: now), size)
    frames = []
    for minutes in np.arange(0, 20, 0.5):
        now = EVENING + 60 * minutes
        frames.append(shoot(corridor()))
    covered = np.array([(frame != bare).any(axis=2) for frame in frames])
    assert len({extent(each) for each in covered}) == 1
    assert covered.mean(axis=0).max() < 0.35
    assert len({(frame == (32, 255, 32)).all(axis=2).sum() for frame in frames}) > 5


def test_letters_that_our_typeface_lacks_come_from_the_system():
    year, month = (np.asarray(clock.clock_image(letter, "1")) for letter in "年月")
    assert (year != month).any()


@pytest.mark.parametrize("screen", [(640, 360), (480, 360), (360, 640)])
@pytest.mark.parametrize("size", [(1600, 900), (400, 300), (900, 1600), (3000, 400)])
def test_on_a_tour_it_never_covers_a_photo_which_fills_what_it_can(studio, tmp_path, screen, size):
    (folder := tmp_path / ("A long day out " * 6)).mkdir()
    Image.new("RGB", size, "blue").save(folder / "a.jpg")
    now, wall = [EVENING], (0.0, 1.0, 0.0)
    settings = combine({"walker": "tour", "captions": True, "seed": 1, "rats": 0, "solids": 0})
    with contextlib.closing(load_look(replace(settings, pictures=(folder,)), export=True)) as made:
        plain = replace(made, themes=(Theme(wall=(wall,), floor=(wall,), ceiling=(wall,)),))
        walk = Playback(mode := Screensaver(settings, look=plain))
        mode.go_to_photo(1)
        rows, columns = np.nonzero(studio(plain, screen)(walk.scene())[..., 1] < 250)
        assert max(np.ptp(columns) / screen[0], np.ptp(rows) / screen[1]) > 0.97

        shoot, frames = studio(replace(plain, clock=lambda: now[0]), screen), []
        for _ in range(8):
            frames.append(shoot(walk.scene()))
            now[0] += 420
    on_wall = np.array([(frame == (0, 255, 0)).all(axis=2) for frame in frames])
    photo = ~on_wall.any(axis=0)
    assert max(photo.mean(axis=0).max(), photo.mean(axis=1).max()) > 0.6
    assert (~on_wall & ~photo).any(axis=(1, 2)).all(), "the clock shows"
    assert all((frame[photo] == frames[0][photo]).all() for frame in frames)
