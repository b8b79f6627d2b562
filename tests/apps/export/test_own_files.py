"""A user's textures, photos and models, as they come out of real GL."""

import numpy as np
import pytest
import trimesh
from PIL import ExifTags, Image

from win95maze.apps.export.frames import frames_of
from win95maze.engine.maze.grid import Maze
from win95maze.engine.sim.scene import Camera, Photos, Pose, Scene, Solid
from win95maze.modes.screensaver.screensaver import Screensaver
from win95maze.settings.schema import Settings

SIDE = 120
QUARTERS = np.array([(220, 30, 30), (30, 200, 30), (30, 30, 220), (230, 220, 40)])
ROOM = Maze(3, 3, bytes([9, 1, 3, 8, 0, 2, 12, 4, 6]), (1, 1), ((0, 0),))
LIGHTINGS = pytest.mark.parametrize("lighting", ["flat", "modern"])


class Still:
    outcome = None

    def __init__(self, scene):
        self.scene = lambda fraction: scene


def screensaver_frames(settings, times):
    return frames_of(lambda look: Screensaver(settings, look=look), settings, times)


def seen(heading, settings, roll=0, **contents):
    """From the middle of the room, whose walls are a cell and a half away."""
    pose = Pose(1.5, 1.5, heading, roll)
    scene = Scene(ROOM, pose, Camera.first_person(pose), **contents)
    settings = Settings(resolution=(SIDE, SIDE), seed=1, **settings)
    [image] = frames_of(lambda photos: Still(scene), settings, [0])
    return np.array(image, int)


def at(pixels, right, up, ahead):
    column, row = (int(SIDE / 2 * (1 + part / ahead / 0.75)) for part in (right, -up))
    return pixels[row, column]


def assert_quarters(colours, lighting):
    """Modern lighting shades the colours, so there it is enough that each is the nearest."""
    colours = np.array(colours)
    if lighting == "flat":
        assert np.abs(colours - QUARTERS).max() <= 4, colours
    directions = QUARTERS / np.linalg.norm(QUARTERS, axis=1, keepdims=True)
    assert (colours @ directions.T).argmax(axis=1).tolist() == [0, 1, 2, 3], colours


@pytest.fixture
def photo(tmp_path):
    """Of an odd size, and stored on its side as a phone would."""
    upright = Image.fromarray(QUARTERS.astype("u1").reshape(2, 2, 3)).resize((301, 201), 0)
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    upright.transpose(Image.Transpose.ROTATE_90).save(tmp_path / "a.jpg", exif=exif, quality=95)
    return tmp_path / "a.jpg"


@LIGHTINGS
@pytest.mark.parametrize("heading", [0, 90, 180, 270])
def test_a_wall_texture_is_upright_from_every_side(photo, heading, lighting):
    pixels = seen(heading, {"wall_texture": photo, "lighting": lighting})
    spots = [(right, up, 1.5) for up in (0.25, -0.25) for right in (-0.25, 0.25)]
    assert_quarters([at(pixels, *spot) for spot in spots], lighting)


@LIGHTINGS
@pytest.mark.parametrize("surface, up", [("floor", -0.5), ("ceiling", 0.5)])
def test_floor_and_ceiling_are_upright_to_one_who_faces_north(photo, surface, up, lighting):
    pixels = seen(0, {f"{surface}_texture": photo, "lighting": lighting})
    from_the_top = (1.25, 0.75) if surface == "floor" else (0.75, 1.25)
    spots = [(right, up, ahead) for ahead in from_the_top for right in (-0.25, 0.25)]
    assert_quarters([at(pixels, *spot) for spot in spots], lighting)


@pytest.mark.parametrize("roll", [0, 70, 180])
@pytest.mark.parametrize("heading", [0, 90, 180, 270])
def test_a_photo_is_upright_on_the_screen_in_its_own_proportions(photo, heading, roll):
    hung = {"pictures": lambda face: 0, "photos": Photos(0, [0], 0)}
    pixels = seen(heading, {"pictures": (photo.parent,)}, roll, **hung)
    spots = [(right, up, 1.5) for up in (0.11, -0.11) for right in (-0.16, 0.16)]
    assert_quarters([at(pixels, *spot) for spot in spots], "flat")
    middle = pixels[35:85, 35:85]
    rows, columns = np.nonzero(np.abs(middle - QUARTERS[2]).max(axis=2) < 60)
    assert (np.ptp(columns) + 1) / (np.ptp(rows) + 1) == pytest.approx(1.5, abs=0.2)


def test_a_photo_on_a_side_wall_is_upright_when_the_camera_is_not(photo):
    hung = {"pictures": lambda face: 0, "photos": Photos(0, [0], 0)}
    upright, rolled = (seen(40, {"pictures": (photo.parent,)}, roll, **hung) for roll in (0, 180))
    for pixels in (upright, rolled):
        red, blue = (np.argwhere(np.abs(pixels - QUARTERS[n]).max(axis=2) < 8) for n in (0, 2))
        assert red[:, 0].mean() < SIDE / 2 < blue[:, 0].mean()


@LIGHTINGS
@pytest.mark.parametrize(("size", "least"), [((1920, 1080), 0.65), ((540, 960), 0.3)])
def test_a_tour_shows_the_whole_photo_large_sharp_and_in_its_own_colours(
    tmp_path, size, least, lighting
):
    stripes = np.zeros((2000, 3000, 3), "u1") + np.array((0, 200, 0), "u1")
    stripes[:, np.arange(3000) // 4 % 2 == 0] = (0, 0, 200)  # Two pixels wide, at best.
    stripes[:200] = stripes[-200:] = (0, 0, 200)
    Image.fromarray(stripes).save(tmp_path / "a.png")
    settings = Settings(
        seed=1, resolution=size, pictures=(tmp_path,), walker="tour", lighting=lighting
    )
    [frame] = screensaver_frames(settings, [6])
    pixels = np.array(frame, int)
    photo = (pixels[..., 0] < 12) & (pixels[..., 1:].sum(axis=2) > 150)
    assert photo.mean() > least
    assert not photo[[0, -1]].any() and not photo[:, [0, -1]].any()
    top = np.nonzero(photo[:, size[0] // 2])[0][0]
    assert np.abs(pixels[top + 10, size[0] // 2] - (0, 0, 200)).max() <= 2
    assert size[0] < 1000 or pixels[size[1] // 2, 700:1200, 1].std() > 50


def test_the_screensaver_hangs_photos_and_the_same_ones_each_time(tmp_path):
    for shade in range(30):
        Image.new("RGB", (40, 30), (shade, 0, 255)).save(tmp_path / f"{shade}.png")
    settings = Settings(seed=1, resolution=(SIDE, SIDE), pictures=(tmp_path,))
    first, again = (np.array(list(screensaver_frames(settings, range(2, 20)))) for _ in range(2))
    assert len(np.unique(first[(first[..., 1:] == (0, 255)).all(axis=-1)][:, 0])) > 2
    assert (first == again).all()


@LIGHTINGS
def test_a_model_takes_the_place_of_a_solid_and_stands_upright(tmp_path, lighting):
    trimesh.creation.cone(radius=30, height=120).export(tmp_path / "cone.stl")
    settings = {"solid_model": tmp_path / "cone.stl", "lighting": lighting}
    solid = Solid("icosahedron", (1.5, 0.5, 0.5), 0.3, colour=(0.0, 0.0, 1.0))
    pixels = seen(0, settings, solids=[solid])
    widths = (pixels[..., 2] > pixels[..., 0] + 30).sum(axis=1)
    widths = widths[widths > 0]
    assert len(widths) > 1.6 * widths.max()
    assert widths[5] < widths[len(widths) // 2] < widths[-8]
