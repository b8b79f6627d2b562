"""Where photos hang, and the tour that stops at each."""

import itertools

import pytest

from win95maze.engine.maze.grid import Direction
from win95maze.engine.sim.controls import NO_INPUT
from win95maze.modes.screensaver.modes import Screensaver
from win95maze.settings.load import combine, parse_value

WALKERS = ["explore", "wander", "left", "right", "shortest", "tour"]


def saver(**values):
    return Screensaver(combine({"seed": 4, "pictures": parse_value("pictures", "."), **values}))


def scenes(mode, rounds, every=6):
    for tick in itertools.count():
        mode.tick(NO_INPUT)
        if mode.round.number == rounds:
            return
        if tick % every == 0:
            yield mode.scene(0)


@pytest.mark.parametrize("walker", WALKERS)
def test_the_camera_meets_every_photo_in_turn_and_the_next_maze_goes_on(walker):
    mode, met = saver(walker=walker, size=(7, 6), speed=3.0), []
    for scene in scenes(mode, 4, every=1):
        hanging, cell = mode.round.hanging, mode.round.stepper.stance.cell
        assert len(set(hanging.on_face.values())) == len(hanging.on_face)
        if cell in hanging.in_cell and (turn := hanging.in_cell[cell][1]) not in met:
            assert scene.photos.reached == turn
            met.append(turn)
    assert met == list(range(len(met))) and len(met) > 12


@pytest.mark.parametrize("walker", WALKERS[:-1])
def test_photos_do_not_change_the_walk(walker):
    walks = (saver(walker=walker, size=(5, 5), **more) for more in ({}, {"pictures": None}))
    with_photos, without = ([scene.pose for scene in scenes(walk, 2)] for walk in walks)
    assert with_photos == without


def test_a_photo_is_asked_for_a_second_before_the_camera_gets_there():
    mode, asked = saver(size=(12, 12)), {}
    for number, scene in enumerate(scenes(mode, 1)):
        for turn in scene.photos.near:
            asked.setdefault(turn, number)
        if scene.photos.reached > 2:
            assert number - asked[scene.photos.reached] >= 10, "under a second"


def test_a_long_walk_in_a_huge_maze_never_runs_out():
    mode = saver(size=(90, 90), speed=10.0, rats=0)
    known_at_first = len(mode.round.hanging.on_face)
    for _ in range(6000):
        mode.tick(NO_INPUT)
    assert known_at_first < 150 < mode.round.hanging.reached


@pytest.mark.parametrize("values", [{"walker": "tour"}, {"preset": "gallery", "speed": 0.2}])
def test_a_tour_spends_most_of_its_time_square_on_to_a_photo(values):
    seen, close = set(), []
    for scene in scenes(mode := saver(size=(8, 8), **values), 2):
        close.append(scene.photos.close_up == 1)
        if scene.photos.close_up:
            side, turn = mode.round.hanging.in_cell[int(scene.pose.x), int(scene.pose.y)]
            assert (scene.pose.heading, scene.photos.stops[0]) == (Direction(side).heading, turn)
            seen.add(turn)
    assert seen == set(range(len(seen))) and len(seen) > 15
    assert sum(close) > 0.55 * len(close)


def test_asking_for_a_new_maze_cuts_a_stay_short():
    mode = saver(preset="gallery")
    next(scene for scene in scenes(mode, 1) if scene.photos.close_up == 1)
    mode.round.leave()
    closing = [scene.photos.close_up for scene in scenes(mode, 1, every=1)]
    assert len(closing) < 120
    assert max(a - b for a, b in itertools.pairwise(closing)) < 0.05


def test_a_tour_with_no_photos_takes_the_shortest_way():
    walks = (saver(walker=name, pictures=None) for name in ("tour", "shortest"))
    tour, shortest = ([scene.pose for scene in scenes(walk, 1)] for walk in walks)
    assert tour == shortest


def test_a_tour_stops_only_while_photos_can_be_had():
    can = [False]
    settings = combine({"seed": 4, "pictures": parse_value("pictures", "."), "walker": "tour"})
    mode = Screensaver(settings, has_photos=lambda: can[0])
    walked = [scene.pose for scene in scenes(mode, 1)]
    assert walked == [scene.pose for scene in scenes(saver(walker="shortest"), 1)]
    can[0] = True
    scene = next(scene for scene in scenes(mode, 2) if scene.photos.close_up == 1)
    assert scene.photos.stops[0] == scene.photos.reached
    can[0] = False
    assert sum(scene.photos.close_up > 0 for scene in scenes(mode, 2, every=1)) < 60
