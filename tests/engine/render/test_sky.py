"""The sky and the landscape, drawn by real GL."""

import math
import time
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image

from tests.rigs.pictures import difference
from win95maze.engine.maze.generate import generate
from win95maze.engine.render import landscape
from win95maze.engine.render.park import REACH, Park
from win95maze.engine.sim.scene import Camera, Pose, Scene
from win95maze.engine.theme.daylight import daylight_at
from win95maze.engine.theme.look import Look
from win95maze.engine.theme.theme import Theme

MAZE = generate((8, 8), "kruskal", "far", Random(1))
GREY = ((0.3, 0.3, 0.3),)
BARE = Theme(wall=GREY, floor=GREY, sky=True, lamp=None, wall_height=0.7, haze=0.02)
WOODED = replace(BARE, trees=("red",))
SKY = slice(0, 70)
"""Rows that are clear of the hills."""


def look_of(theme, hour):
    """`hour` is a list, so that a test can change the time. The trees are red oblongs."""
    red = Image.new("RGBA", (20, 30), "red")
    return Look((theme,), images={"red": red}, hour=lambda: hour[0])


def facing(heading, x=4.5, y=4.5, roll=0.0, **changes):
    """The walls are down, unless they are given a height."""
    pose = Pose(x, y, heading, roll)
    return replace(Scene(MAZE, pose, Camera.first_person(pose), height=0.0), **changes)


def bearing_of(direction):
    return math.degrees(math.atan2(direction[0], -direction[2]))


def is_tree(pixels):
    return pixels[..., 0] > 2 * pixels[..., 1] + 30


@pytest.mark.parametrize(("clouds", "least", "most"), [(0, 0, 0), (0.45, 0.2, 0.75), (1, 0.99, 1)])
def test_the_theme_sets_the_cloud_cover(studio, clouds, least, most):
    sky = studio(look_of(replace(BARE, clouds=clouds), [13]))(facing(0))[:50]
    assert least <= (sky[..., 2] - sky[..., 0] < 60).mean() <= most


def test_clouds_drift_smoothly_for_ever_and_differ_from_maze_to_maze(studio):
    shoot = studio(look_of(BARE, [13]))
    for age in (0, 1e7):
        now, next_frame, later = (shoot(facing(0, age=age + wait))[SKY] for wait in (0, 0.017, 5))
        assert 0 < np.abs(now - next_frame).max() < 8
        assert difference(now, later) > 0.1
    assert difference(shoot(facing(0))[SKY], shoot(facing(0, round=1))[SKY]) > 0.3


@pytest.mark.parametrize(("hour", "body"), [(18.5, "sun"), (23, "moon")])
def test_the_sun_and_moon_are_where_the_daylight_says(studio, hour, body):
    direction = getattr(daylight_at(int(60 * hour), 0), body)
    shoot = studio(look_of(replace(BARE, clouds=0), [hour]))
    rise = 120 * math.tan(math.asin(direction[1]))
    for roll, row in ((0, 90 - rise), (180, 90 + rise)):
        rows, columns = np.nonzero(shoot(facing(bearing_of(direction), roll=roll)).min(2) > 215)
        assert (rows.mean(), columns.mean()) == pytest.approx((row, 160), abs=3)


def test_stars_come_out_at_night_and_keep_their_brightness_as_the_camera_turns(studio):
    hour = [13]
    shoot = studio(look_of(replace(BARE, clouds=0), hour), size=(640, 360))

    def starlight(heading):
        sky = shoot(facing(heading))[:140, :, 1]
        return (sky - np.median(sky, 1, keepdims=True) - 20).clip(0).sum()

    assert starlight(0) == 0
    hour[0] = 1
    totals = [starlight(0.05 * step) for step in range(5)]
    assert 500 < 0.93 * max(totals) < min(totals)


def test_all_of_it_dims_with_the_scene(studio):
    shoot = studio(look_of(WOODED, [23]))
    scene = facing(150, crane=1.0, camera=Camera.orbit((4, 0, 4), 150, 15, 14))
    assert np.abs(shoot(scene) / 2 - shoot(replace(scene, brightness=0.5))).mean() < 1
    assert not shoot(replace(scene, brightness=0.0)).any()


@pytest.mark.parametrize("gpu", [False, True])
def test_the_crane_shows_trees_on_every_side(studio, gpu):
    shoot = studio(look_of(WOODED, [13]), gpu=gpu)
    for heading in (0, 100, 200, 300):
        camera = Camera.orbit((4, 0, 4), heading, 25, 12)
        trees = is_tree(shoot(facing(heading, crane=1.0, height=1.0, camera=camera)))
        assert trees[:, :160].mean() > 0.05 < trees[:, 160:].mean()
        assert not trees[:10, 140:180].any()


def test_nothing_that_shows_over_the_walls_is_cut_off(studio, monkeypatch):
    shoot, random = studio(look_of(WOODED, [13])), Random(1)
    scenes = [
        facing(random.uniform(0, 360), x + 0.5, 7.3 - x, random.choice((0, 70)), height=1.0)
        for x in [*range(8)] * 3
    ]
    trimmed = [shoot(scene) for scene in scenes]
    assert np.mean([is_tree(each) for each in trimmed]) > 0.03
    monkeypatch.setattr(landscape, "skyline_of", lambda *_: landscape.NO_SKYLINE)
    for scene, pixels in zip(scenes, trimmed, strict=True):
        assert difference(shoot(scene), pixels) < 0.001


@pytest.mark.parametrize("size", [(2, 2), (12, 12), (200, 9)])
def test_trees_stand_near_the_maze_but_never_in_it(size):
    maze = generate(size, "kruskal", "far", Random(1))
    east, south = Park(maze, 5, 1 + 1j).trees()[:, :2].T
    outside = np.hypot(east - east.clip(0, size[0]), south - south.clip(0, size[1]))
    assert 1.5 < outside.min() < 6
    assert 500 < len(east) < 4000


def test_the_park_stays_in_place_as_its_centre_moves():
    first, second = (Park(MAZE, 5, centre).trees() for centre in (0j, 32 + 32j))
    shared = [
        {tuple(row) for row in trees.round(3) if math.hypot(row[0] - 16, row[1] - 16) < REACH - 50}
        for trees in (first, second)
    ]
    assert shared[0] == shared[1] != set()


@pytest.mark.parametrize("roll", [0, 70])
def test_a_sky_that_is_drawn_small_covers_all_that_the_full_one_does(studio, roll):
    """The frames are bright and dim in turn, so a pixel that is left from the last would show."""
    random, size, look = Random(2), (1200, 900), look_of(replace(BARE, clouds=0), [13])
    scenes = [
        facing(random.uniform(0, 360), x + 0.5, 7.3 - x, roll, height=1.0, brightness=x % 2 or 0.3)
        for x in range(8)
    ]
    full = list(map(studio(look, size), scenes))
    small = list(map(studio(replace(look, stopwatch=time.monotonic), size), scenes))
    for expected, pixels in zip(full, small, strict=True):
        is_sky = expected[..., 2] > 1.3 * expected[..., 0]
        assert is_sky.mean() > 0.02
        assert 0 < np.abs(expected - pixels)[is_sky].max() < 12


def test_clouds_do_not_shimmer_in_a_small_picture(studio):
    shoot = studio(look_of(replace(BARE, clouds=0.5), [13]), size=(160, 90))
    frames = np.array([shoot(facing(0, age=0.5 * step))[:38] for step in range(12)])
    assert np.abs(np.diff(frames, 2, axis=0)).mean() < 2  # It is 3.5 with the full image.


def test_lanterns_are_lit_at_dusk_in_a_maze_that_began_by_day(studio):
    hour, theme = [13], replace(BARE, lantern="smiley", lantern_spacing=1)
    scene, shoot = facing(0, height=1.0), studio(look_of(theme, hour))
    shoot(scene)
    hour[0] = 23
    late = shoot(scene)
    assert difference(late, studio(look_of(theme, [23]))(scene)) == 0
    assert difference(late, studio(look_of(replace(theme, lantern_strength=0), [23]))(scene)) > 0.3
