"""Weather and the rare sights: which mazes have them, and what they look like in real GL."""

import itertools
from collections import Counter

import pytest
from msgspec.structs import replace

from tests.engine.render.test_renderer import changed
from win95maze.engine.maze.grid import Maze, Room
from win95maze.engine.sim.scene import Camera, Pose, Scene
from win95maze.engine.theme.daylight import daylight_at
from win95maze.engine.theme.look import Look
from win95maze.engine.theme.sights import SIGHTS, places_near, presence, sights_of
from win95maze.engine.theme.theme import Theme

GREY = ((0.3, 0.3, 0.3),)
GARDEN = Theme(GREY, GREY, sky=True, wall_height=0.74, wall_thickness=0.18, lamp=None, clouds=0)
SNOWY = replace(GARDEN, falling="snowflake", falling_amount=1.0)
SIZE = (160, 90)
BY_DAY = {
    "butterflies", "swallows", "geese", "paper-planes", "cat", "toy-balloon", "hot-air-balloons",
    "rainbow",
}  # fmt: skip


def court(side):
    """A maze with no walls but its border."""
    last = side - 1
    cells = [
        (y == 0) + 2 * (x == last) + 4 * (y == last) + 8 * (x == 0)
        for y in range(side)
        for x in range(side)
    ]
    return Maze(side, side, bytes(cells), (0, 0), ((last, last),))


COURT = court(4)
MIDDLE = Pose(2, 2, 45)


def seen_from(pose=MIDDLE, maze=COURT, **more):
    return Scene(maze, pose, Camera.first_person(pose), **more)


def at_hour(theme, hour=13.0, **more):
    return Look((theme,), hour=lambda: hour, **more)


def round_with(name):
    """The first round in which the court has a sight, and a place for it."""
    theme = replace(GARDEN, sights=(name,))
    return next(
        number
        for number in itertools.count()
        if (seeds := sights_of(theme, COURT, number)) and places_near(COURT, seeds[name], (0, 0))
    )


def test_sights_run_from_one_maze_in_three_to_one_in_fifty_or_more():
    theme, rounds = replace(GARDEN, sights=SIGHTS), 2000
    counts = Counter(name for n in range(rounds) for name in sights_of(theme, COURT, n))
    assert set(counts) == set(SIGHTS)
    assert 0.3 < max(counts.values()) / rounds < 0.37
    assert min(counts.values()) / rounds < 1 / 45


def test_a_sight_does_not_depend_on_which_others_the_theme_has():
    number = round_with("cat")
    alone, among = (
        sights_of(replace(GARDEN, sights=names), COURT, number) for names in (("cat",), SIGHTS)
    )
    assert alone == {"cat": among["cat"]}


def test_what_needs_a_sky_is_never_indoors():
    found = {name for n in range(200) for name in sights_of(Theme(sights=SIGHTS), COURT, n)}
    assert {"bats", "eyes", "cat", "paper-planes"} <= found
    assert not found & {"geese", "owl", "swallows", "shooting-stars"}


@pytest.mark.parametrize("name", SIGHTS)
def test_a_sight_keeps_its_hours_and_comes_gradually(name):
    shares = [presence(name, daylight_at(minute, 0.4)) for minute in range(24 * 60)]
    assert shares[13 * 60] == (name in BY_DAY)
    assert shares[60] == (name not in BY_DAY or name in ("cat", "toy-balloon"))
    assert max(abs(a - b) for a, b in itertools.pairwise(shares)) < 0.15


def test_a_place_is_a_corner_and_stays_as_the_camera_changes_block():
    maze = Maze(30, 30, bytes([3, 10, 12] * 300), (0, 0), ((29, 29),))
    before, after = places_near(maze, 5, (1, 1)), places_near(maze, 5, (2, 1))
    assert {place for place in before if place[0][0] >= 7} <= set(after)
    assert len(before) > 5
    assert all(not maze.is_open(cell, way) for cell, side in before for way in (side, side.right))


@pytest.mark.parametrize("hour", [13.0, 1.0])
def test_every_sight_can_be_seen_in_its_hours_and_in_no_others(studio, monkeypatch, hour):
    # Round 0 has no sight, and each later round has one.
    monkeypatch.setattr(
        "win95maze.engine.render.sights.sights_of",
        lambda theme, maze, number: {SIGHTS[number - 1]: seed} if number else {},
    )
    seed = next(each for each in itertools.count() if places_near(COURT, each, (0, 0)))
    shoot = studio(at_hour(replace(GARDEN, sights=SIGHTS), hour))
    scenes = [seen_from(Pose(2, 2, 45 + 90 * n), age=4 + 0.7 * n, phase=n / 24) for n in range(24)]
    bare = [shoot(scene) for scene in scenes]
    seen = {
        name
        for number, name in enumerate(SIGHTS, 1)
        if any(
            changed(shoot(replace(scene, round=number)), without).any()
            for scene, without in zip(scenes, bare, strict=True)
        )
    }
    assert seen == {name for name in SIGHTS if presence(name, daylight_at(int(60 * hour), 0))}


@pytest.mark.parametrize("gpu", [False, True])
def test_snow_is_hidden_by_a_wall_and_shows_above_it(studio, gpu):
    scenes = [seen_from(Pose(2, 0.26, 0)), seen_from(Pose(2, 0.6, 0))]
    bare, snowy = (
        list(map(studio(at_hour(theme), SIZE, gpu), scenes)) for theme in (GARDEN, SNOWY)
    )
    assert not changed(snowy[0], bare[0]).any()
    assert changed(snowy[1], bare[1])[:15].any()


def test_snow_has_no_seam_in_a_loop_or_between_cells(studio):
    shoot = studio(at_hour(SNOWY), SIZE)
    first = shoot(seen_from())
    assert changed(shoot(seen_from(phase=0.1)), first).sum() > 100
    assert changed(shoot(seen_from(phase=1 - 1e-6, age=99)), first).sum() < 5
    assert changed(shoot(seen_from(Pose(2 - 1e-5, 2 - 1e-5, 45))), first).sum() < 5


def test_snow_rolls_with_the_camera_and_dims_with_the_picture(studio):
    shoot = studio(at_hour(SNOWY), SIZE)
    upside_down = shoot(seen_from(replace(MIDDLE, roll=180)))
    assert changed(upside_down, shoot(seen_from())[::-1, ::-1]).sum() < 20
    assert shoot(seen_from(brightness=0.2)).max() <= 0.25 * 255


def test_a_game_that_looks_down_has_no_weather_and_no_sights(studio):
    camera = Camera.orbit((2, 0, 2), 0, 70, 4)
    scene = replace(seen_from(round=round_with("cat")), camera=camera)
    bare = studio(at_hour(GARDEN), SIZE)(scene)
    assert (studio(at_hour(replace(SNOWY, sights=SIGHTS)), SIZE)(scene) == bare).all()


def test_a_fountain_sprays(studio):
    others = dict.fromkeys(("sundial", "statue", "tree"))
    shoot = studio(at_hour(replace(GARDEN, sights=("aurora",), props=others)), SIZE)
    moved = []
    for number in range(8):  # Only some rounds have a fountain.
        maze = replace(COURT, rooms=(Room(0, 0, 4, 4),))
        scene = seen_from(Pose(2, 3.2, 0), maze, round=number)
        picture = shoot(scene)
        has_fountain = changed(picture, shoot(replace(scene, maze=COURT))).sum() > 200
        moved.append(changed(shoot(replace(scene, phase=0.02)), picture)[30:].any())
        assert moved[-1] == has_fountain
    assert any(moved)
