"""The control panel's preview shows a change to any option as a fresh start would."""

import functools
import threading
import zlib

import pytest
from msgspec.structs import replace
from PIL import Image

from tests.rigs.waiting import wait_for
from win95maze.apps.panel import preview_loader
from win95maze.apps.panel.preview import Preview
from win95maze.desktop.display.headless import Headless
from win95maze.media.look import load_look
from win95maze.settings.load import parse_value
from win95maze.settings.schema import OPTIONS, Settings

SIZE = (128, 72)
USUAL = {"seed": 3, "size": "4x4", "solids": 8, "rats": 2}
TOUR = {"pictures": "photos", "walker": "tour", "solids": 0}
FAVOURS = ("favour_this_day", "favour_new")
"""They change only which photo is next, and `frames_of` takes an export's, which favours none."""
CHANGES = {
    "preset": ("1995", {"solids": None, "size": "12x12", "map": True}),
    "size": "5x3",
    "generator": "kruskal",
    "ends": "sides",
    "rats": 16,
    "solids": 0,
    "seed": (5, {"theme": "random"}),
    "maze": "grid.txt",
    "format": ("pixels", {"maze": "maze.png"}),
    "wall_symbol": ("0", {"maze": "grid.txt", "wall_symbol": "1"}),
    "walker": "wander",
    "turns": "pivot",
    "speed": 2,
    "roll": False,
    "ease": True,
    "map": True,
    "clock": True,
    "captions": (True, TOUR),
    "exclude": ("*.png", TOUR),
    "photo_seconds": (1, TOUR),
    "theme": "stone",
    "hour": ("23:00", {"theme": "sky.toml"}),
    "lighting": "modern",
    "wall_texture": "rock",
    "floor_texture": "rock",
    "ceiling_texture": "rock",
    "pictures": ("photos", {"walker": "tour", "solids": 0}),
    "solid_model": "model.obj",
    "retro": True,
    "aspect": "4:3",
    "fov": 60,
    "brightness": 0.5,
    "night": "00:00-24:00",
    "night_brightness": 0,
    "resolution": "640x480",
    "fps": 10,
    "detail": "full",
    "monitors": "mirror",
    "on_battery": True,
    "sound": True,
    "volume": 0.1,
    "level": "generated",
    "difficulty": "hard",
    "fog": False,
    "avatar": "cube",
    "enemy": True,
    "birds_eye": True,
    "mouse_look": True,
    "tiles": "photos",
}
"""For each option, a new value, with any other options that it needs to have an effect."""


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("files")
    (album := folder / "photos" / "In the fields").mkdir(parents=True)
    Image.new("RGB", (64, 48), "green").save(album / "green.png")
    Image.new("RGB", (64, 48), "yellow").save(album / "yellow.jpg")
    (folder / "model.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\nf 1 3 2\n")
    (folder / "sky.toml").write_text("sky = true")
    rows = ("1111111", "1000001", "1011101", "1000101", "1111111")
    (folder / "grid.txt").write_text("\n".join(rows))
    pixels = bytes(255 * (digit == "0") for digit in "".join(rows))
    Image.frombytes("L", (7, 5), pixels).resize((21, 15), 0).save(folder / "maze.png")
    return folder


@pytest.fixture(scope="module")
def frames_of(files):
    """Open a preview with some options, change to others if they are given, and sum its frames."""

    def settings_of(values):
        given = {key: value for key, value in (USUAL | values).items() if value is not None}
        return Settings(**{key: parse_value(key, given[key], files / "c.toml") for key in given})

    @functools.cache
    def watch(*edits):
        preview, frames = Preview(screen.gl, edits[0]), []
        for settings in edits:
            preview.follow(settings, 0)
            preview.check_again()
            wait_for(lambda s=settings: preview.follow(s, 0) or preview.settled, "the preview")
        assert not preview.errors
        for _ in range(8):
            preview.follow(edits[-1], 0.9)
            preview.draw(screen.activate(), SIZE, ((0, 0), SIZE))
            frames.append(screen.read().tobytes())
        preview.release()
        return zlib.crc32(b"".join(frames))

    with Headless(SIZE) as screen, pytest.MonkeyPatch.context() as patch:
        # The time of day and the loading of photos would make two runs differ.
        patch.setattr("time.time", lambda: 1e9)
        patch.setattr(preview_loader, "load_look", functools.partial(load_look, export=True))
        yield lambda *edits: watch(*map(settings_of, edits))


@pytest.mark.parametrize("name", [n for n in OPTIONS if OPTIONS[n].stale and n not in FAVOURS])
def test_a_changed_option_reaches_the_preview(frames_of, name):
    value, before = CHANGES[name] if isinstance(CHANGES[name], tuple) else (CHANGES[name], {})
    after = before | {name: value}
    assert frames_of(before, after) == frames_of(after) != frames_of(before)


@pytest.mark.parametrize("name", FAVOURS)
def test_favouring_photos_gives_the_preview_a_new_playlist(files, name):
    before = Settings(pictures=(files / "photos",))
    loaded = preview_loader.PreviewLoader().load(replace(before, **{name: True}), before, 0)
    loaded.look.close()
    assert loaded.look.photos and loaded.walk


def test_the_options_that_make_nothing_stale_do_not_change_the_maze(frames_of):
    changes = {name: CHANGES[name] for name in OPTIONS if not OPTIONS[name].stale}
    assert frames_of(changes) == frames_of({})


def test_the_walk_starts_again_when_a_sky_comes_or_goes(files):
    """Under a sky a maze ends with the camera rising, so the old walk no longer applies."""
    loader, shown, restarts = preview_loader.PreviewLoader(), None, []
    for theme in "classic", "neon", files / "sky.toml", "stone":
        loaded = loader.load(Settings(seed=1, theme=theme), shown, 5)
        shown = loaded.settings
        restarts.append(loaded.restarts and loaded.walk is not None)
    assert restarts == [True, False, True, True]


def test_finding_a_bad_file_leaves_no_photo_loader_running(files):
    before = set(threading.enumerate())
    settings = Settings(pictures=(files / "photos",), maze=files / "model.obj")
    loaded = preview_loader.PreviewLoader().load(settings, None, 0)
    loaded.look.close()
    assert list(loaded.errors) == ["maze"]
    wait_for(lambda: set(threading.enumerate()) <= before, "the loaders' threads to end")
