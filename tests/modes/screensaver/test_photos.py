"""Where photos hang, and the tour that stops at each."""

import itertools

import pytest

from win95maze.engine.maze.grid import Direction
from win95maze.engine.sim.controls import NO_INPUT
from win95maze.engine.theme.look import Look
from win95maze.engine.theme.theme import Theme
from win95maze.modes.screensaver.screensaver import Screensaver
from win95maze.settings.load import combine

WALKERS = ["explore", "wander", "left", "right", "shortest", "tour"]


class Album:
    """Photos that are all the same shape. The tests of export and of the saver have real ones."""

    blocking, has_photos, decoded = False, True, True

    def shape(self, monitor, number):
        return 1.5 if self.decoded else None

    def is_loading(self, monitor, number):
        return not self.decoded


def saver(album=Album, **values):
    look = Look((Theme(),), photos=album and album())
    return Screensaver(combine({"seed": 4, **values}), look=look)


def close_up(scene):
    return scene.camera.close_up.amount if scene.camera.close_up else 0


def placement(mode):
    return getattr(mode.round.guide, "_placement", mode.round.guide)


def scenes(mode, rounds, every=6):
    for tick in itertools.count():
        mode.tick(NO_INPUT)
        if mode.round.number == rounds:
            return
        if tick % every == 0:
            yield mode.scene(0)


@pytest.mark.parametrize("walker", WALKERS)
def test_the_camera_meets_every_photo_in_order_and_the_next_maze_goes_on(walker):
    mode, met = saver(walker=walker, size=(7, 6), speed=3.0), []
    for scene in scenes(mode, 4, every=1):
        placed, cell = placement(mode), mode.round.body.stance.cell
        assert len(set(placed.on_face.values())) == len(placed.on_face)
        if cell in placed.in_cell and (number := placed.in_cell[cell][1]) not in met:
            assert scene.photos.reached == number
            met.append(number)
    assert met == list(range(len(met))) and len(met) > 12


@pytest.mark.parametrize("walker", WALKERS[:-1])
def test_photos_do_not_change_the_walk(walker):
    walks = (saver(walker=walker, size=(5, 5), **more) for more in ({}, {"album": None}))
    with_photos, without = ([scene.pose for scene in scenes(walk, 2)] for walk in walks)
    assert with_photos == without


def test_a_photo_is_asked_for_a_second_before_the_camera_gets_there():
    mode, asked = saver(size=(12, 12)), {}
    for frame, scene in enumerate(scenes(mode, 1)):
        for number in scene.photos.near:
            asked.setdefault(number, frame)
        if scene.photos.reached > 2:
            assert frame - asked[scene.photos.reached] >= 10, "under a second"


def test_a_long_walk_in_a_huge_maze_never_runs_out():
    mode = saver(size=(90, 90), speed=10.0, rats=0)
    known_at_first = len(placement(mode).on_face)
    for _ in range(6000):
        mode.tick(NO_INPUT)
    assert known_at_first < 150 < placement(mode).reached


@pytest.mark.parametrize("values", [{"walker": "tour"}, {"preset": "gallery", "speed": 0.2}])
def test_a_tour_spends_most_of_its_time_square_on_to_a_photo(values):
    seen, close = set(), []
    for scene in scenes(mode := saver(size=(8, 8), **values), 2):
        close.append(close_up(scene) == 1)
        if close_up(scene):
            side, number = placement(mode).in_cell[int(scene.pose.x), int(scene.pose.y)]
            assert (scene.pose.heading, scene.photos.stops[0]) == (Direction(side).heading, number)
            seen.add(number)
    assert seen == set(range(len(seen))) and len(seen) > 15
    assert sum(close) > 0.55 * len(close)


def test_asking_for_a_new_maze_cuts_a_stay_short():
    mode = saver(preset="gallery")
    next(scene for scene in scenes(mode, 1) if close_up(scene) == 1)
    mode.round.skipped = True
    closing = [close_up(scene) for scene in scenes(mode, 1, every=1)]
    assert len(closing) < 120
    assert max(a - b for a, b in itertools.pairwise(closing)) < 0.05


def test_a_tour_with_no_photos_takes_the_shortest_way():
    walks = (saver(walker=name, album=None) for name in ("tour", "shortest"))
    tour, shortest = ([scene.pose for scene in scenes(walk, 1)] for walk in walks)
    assert tour == shortest


def test_a_tour_stops_only_while_photos_can_be_had():
    album = Album()
    mode, album.has_photos = saver(lambda: album, walker="tour"), False
    walked = [scene.pose for scene in scenes(mode, 1)]
    assert walked == [scene.pose for scene in scenes(saver(walker="shortest"), 1)]
    album.has_photos = True
    scene = next(scene for scene in scenes(mode, 2) if close_up(scene) == 1)
    assert scene.photos.stops[0] == scene.photos.reached
    album.has_photos = False
    assert sum(close_up(scene) > 0 for scene in scenes(mode, 2, every=1)) < 60


@pytest.mark.parametrize("late", [1, 100, 390])
def test_a_photo_that_is_decoded_late_is_zoomed_in_on_with_no_cut(late):
    album = Album()
    mode, album.decoded = saver(lambda: album, walker="tour"), False
    frames = scenes(mode, 1, every=1)
    next(scene for scene in frames if mode.is_at_photo)
    zoom = [close_up(scene) for scene in itertools.islice(frames, late)]
    album.decoded = True
    zoom += [close_up(scene) for scene in itertools.islice(frames, 440)]
    assert zoom.count(1) > 300
    assert max(abs(a - b) for a, b in itertools.pairwise(zoom)) < 0.05


def stays(mode, rounds):
    """The number and the seconds of each stay."""
    numbers = (mode.is_at_photo and (mode.photo_number,) for _ in scenes(mode, rounds, every=1))
    return [(key[0], len(list(run)) / 60) for key, run in itertools.groupby(numbers) if key]


@pytest.mark.parametrize("speed", [0.3, 1.0, 10.0])
@pytest.mark.parametrize("seconds", [1.0, 12.5])
def test_a_stay_lasts_its_seconds_at_any_speed(speed, seconds):
    found = stays(saver(walker="tour", size=(5, 5), speed=speed, photo_seconds=seconds), 2)
    assert len(found) > 3
    assert [length for _, length in found] == pytest.approx([seconds] * len(found), abs=0.02)


def test_the_tour_does_not_set_out_for_a_photo_that_is_still_loading():
    album = Album()
    mode, album.is_loading = saver(lambda: album, walker="tour"), lambda monitor, number: number > 0
    zoom = [close_up(scene) for scene in itertools.islice(scenes(mode, 1, every=1), 2000)]
    assert set(zoom[600:]) == {1} and mode.photo_number == 0
    album.is_loading = lambda monitor, number: False
    assert [number for number, _ in stays(mode, 1)][:3] == [0, 1, 2]


@pytest.mark.parametrize("speed", [0.1, 1.0])
def test_going_to_a_photo_is_a_cut_and_the_tour_goes_on_from_there(speed):
    mode = saver(preset="gallery", size=(5, 5), speed=speed, photo_seconds=2.0)
    assert not mode.go_to_photo(-1)
    for step, number in [(1, 0), *((1, n) for n in range(1, 21)), (-1, 19), (-1, 18), (0, 18)]:
        assert mode.go_to_photo(step)
        scene, cell = mode.scene(0), mode.round.body.stance.cell
        assert (close_up(scene), placement(mode).in_cell[cell][1]) == (1, number)
    numbers = [number for number, _ in stays(mode, 3)]
    assert numbers == list(range(18, 18 + len(numbers))) and len(numbers) > 5


@pytest.mark.parametrize(("step", "number"), [(-1, 0), (0, 0), (1, 1)])
def test_between_two_photos_back_is_the_one_that_was_just_left(step, number):
    mode = saver(preset="gallery")
    next(scene for scene in scenes(mode, 1) if mode.photo_number == 0 and not mode.is_at_photo)
    assert mode.go_to_photo(step) and mode.photo_number == number
