import pytest

from tests.modes.games.playing import (
    autoplay,
    begin,
    cell_of,
    drawn,
    hold,
    pose_of,
    start_session,
    tap,
    wait,
)
from win95maze.engine.sim.controls import Action, Controls
from win95maze.modes.games import saves
from win95maze.modes.screensaver.mazes import Mazes
from win95maze.settings.schema import Settings


@pytest.fixture
def corridor(tmp_path):
    return drawn(tmp_path, "########", "#S    E#", "########")


def test_it_is_the_screensavers_maze():
    assert begin("classic", 7).scene(0).maze == Mazes(Settings(), 7).of_round(0)


def test_the_clock_starts_when_the_walls_are_up_and_stops_at_the_smiley(corridor):
    game = begin("classic", maze=corridor, solids=0)
    wait(game, 55)
    assert game.clock.ticks == 0
    hold(game, 400, Action.UP)
    assert game.outcome == "won"
    assert game.result().score == pytest.approx(5 * 30, abs=3)


def test_a_tap_during_a_step_is_not_lost(corridor):
    game = begin("classic", maze=corridor, solids=0)
    wait(game, 70)
    for _ in range(2):
        game.tick(Controls(tapped=(Action.UP,)))
        wait(game, 5)
    wait(game, 120)
    assert cell_of(game) == (3, 1)


@pytest.mark.parametrize("solids", [0, 4])
def test_left_is_the_left_of_the_screen_either_way_up(corridor, solids):
    game = begin("classic", maze=corridor, solids=solids)
    wait(game, 70)
    tap(game, Action.UP)
    assert pose_of(game).roll == (180 if solids else 0)
    camera = game.scene(1).camera
    (dx, _, dz), (_, up, _) = camera.direction, camera.up
    screen_left = (dz * up, 0, -dx * up)
    tap(game, Action.LEFT)
    assert game.scene(1).camera.direction == pytest.approx(screen_left, abs=1e-9)


def test_a_touched_solid_is_gone_from_the_save(corridor):
    game = begin("classic", maze=corridor, solids=4)
    autoplay(game, until=lambda: cell_of(game) == (3, 1) and pose_of(game).x > 3.2)
    assert [cell for cell, _, _ in game.saved().solids] == [(4, 1), (5, 1)]


def test_easier_options_have_tables_of_their_own():
    terms = [{}, {"map": True}, {"speed": 2.0}, {"roll": False}, {"size": (4, 4)}]
    terms += [{"generator": "kruskal"}, {"generator": "rooms"}, {"ends": "sides"}]
    assert len({start_session("classic", **each).score_key for each in terms}) == len(terms)


def test_rats_far_and_near_go_on_after_a_save_as_they_would_have():
    unsaved = start_session("classic", size=(50, 4), generator="kruskal", speed=4.0, rats=20)
    autoplay(unsaved.game, until=lambda: unsaved.game.clock.ticks > 150)
    assert unsaved.game.saved().rats and unsaved.game.saved().sleeping_rats
    resumed = saves.decode(saves.encode(unsaved), Settings(rats=1))
    assert autoplay(resumed.game) == autoplay(unsaved.game) == "won"
    assert resumed.game.saved() == unsaved.game.saved()


@pytest.mark.parametrize("at_first", [False, True])
def test_the_aid_key_shows_and_hides_the_map_and_a_save_keeps_it(at_first):
    session = start_session("classic", map=at_first)
    for shown in (not at_first, at_first):
        session.tick(Controls(tapped=(Action.AID,)))
        session = saves.decode(saves.encode(session), Settings())
        assert bool(session.scene(1).map) == shown
