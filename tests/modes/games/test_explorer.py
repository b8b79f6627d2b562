from random import Random

import pytest

from tests.modes.games.playing import autoplay, begin, cell_of, drawn, tap, wait
from win95maze.base.errors import BadInputError
from win95maze.engine.sim.controls import Action, Controls
from win95maze.engine.sim.events import Event
from win95maze.modes.games.explorer import Level, Ratings

UP, DOWN, LEFT, RIGHT = Action.UP, Action.DOWN, Action.LEFT, Action.RIGHT


@pytest.fixture
def level(tmp_path):
    return lambda *rows: begin("explorer", maze=drawn(tmp_path, *rows))


def test_the_best_route_of_the_bundled_level_just_earns_the_top_rating():
    game = begin("explorer")
    assert game.ratings == Ratings(110, 130, 210)
    assert (autoplay(game), game.moves, game.result().headline) == ("won", 110, "IMPOSSIBLE")


@pytest.mark.parametrize(
    ("moves", "headline"),
    [
        (110, "IMPOSSIBLE"),
        (111, "GREAT JOB"),
        (130, "GREAT JOB"),
        (131, "BETTER LUCK NEXT TIME"),
        (209, "BETTER LUCK NEXT TIME"),
        (210, "YOU DIED"),
    ],
)
def test_ratings(moves, headline):
    game = begin("explorer")
    game.moves = moves - 110
    assert autoplay(game) == ("lost" if moves == 210 else "won")
    assert (game.moves, game.result().headline) == (moves, headline)


def test_ratings_scale_with_the_best_route():
    assert Ratings.scaled_to(55) == Ratings(55, 65, 105)
    assert Ratings.scaled_to(1) == Ratings(1, 2, 4)


def test_steps_count_but_turns_and_bumps_do_not(level):
    game = level("######", "#    #", "#### #")
    assert cell_of(game) == (1, 1)
    tap(game, LEFT, UP, RIGHT, UP, UP, UP, UP, RIGHT)
    assert (game.moves, game.outcome) == (3, None)
    tap(game, UP)
    assert (game.moves, game.outcome) == (4, "won")


def test_a_trap_adds_twenty_each_time(level):
    game = level("#######", "# *** #", "##### #")
    tap(game, UP)
    assert game.moves == 21
    tap(game, DOWN, UP)
    assert game.moves == 43


def test_a_teleporter_leads_to_its_partner_without_bouncing_back(level):
    game = level("##########", "# T#T    #", "######## #")
    tap(game, UP)
    wait(game, 300)
    assert (cell_of(game), game.moves) == ((4, 1), 1)
    tap(game, UP, DOWN)
    assert (cell_of(game), game.moves) == ((2, 1), 3)


def test_teleporters_pair_off_in_reading_order(level):
    game = level("##########", "# T#T T#T#", "######## #")
    assert (autoplay(game), game.moves) == ("won", 4)


def test_a_death_tile_ends_the_game(level):
    game = level("#####", "# X #", "# # #", "#   #", "### #")
    tap(game, UP, UP)
    assert (game.outcome, cell_of(game)) == ("lost", (2, 1))
    assert "death tile" in game.result().remark


def test_too_many_moves_end_the_game(level):
    game = level("######", "#    #", "#### #")
    tap(game, *[UP, DOWN] * 3, UP)
    assert game.outcome is None
    tap(game, DOWN)
    assert (game.outcome, game.result().remark) == ("lost", "You ran out of moves.")


def test_being_teleported_into_solid_rock_ends_the_game(level):
    game = level("######", "# T#T#", "# ####", "# ####", "# ####")
    tap(game, UP)
    assert game.outcome == "lost"


def test_with_no_way_out_the_autopilot_still_comes_to_an_end(level):
    game = level("#######", "# T#TX#", "# #####", "# #####", "# #####")
    tap(game, UP)
    assert autoplay(game) == "lost"


def test_the_solver_takes_a_trap_only_if_the_way_round_is_longer(level):
    for depth, fewest in ((3, 10), (12, 22)):
        rows = ["#####", "#S*E#", *["# # #"] * depth, "#   #", "#####"]
        assert level(*rows).level.fewest_moves == fewest


@pytest.mark.parametrize(
    ("row", "cause"), [("# X  #", "no route .* alive"), ("# T  #", "no partner")]
)
def test_a_level_that_cannot_be_played_is_refused(level, row, cause):
    with pytest.raises(BadInputError, match=cause):
        level("######", row, "#### #")


@pytest.mark.parametrize("top", ["#######", "# #####"])
@pytest.mark.parametrize("bottom", ["#######", "#####X#", "#####*#"])
def test_a_level_with_no_space_in_its_last_row_is_given_no_exit_of_ours(level, top, bottom):
    with pytest.raises(BadInputError, match="no exit; put a space in the last row"):
        level(top, "#     #", "# ### #", bottom)


@pytest.mark.parametrize(("gap", "moves"), [("  ", 10), ("X ", 10), ("* ", 10), (" *", 11)])
def test_every_space_in_the_last_row_is_an_exit_and_no_hazard_is(level, gap, moves):
    game = level("###########", "#         #", "######## ##", "#######  ##", f"#######{gap}##")
    assert (autoplay(game), game.moves) == ("won", moves)


def test_generated_levels_have_every_hazard_and_can_be_survived():
    for seed in range(100):
        level = Level.generate((12, 12), Random(seed))
        assert set(level.hazards.values()) == set("*TX")
        assert level.fewest_moves >= 23  # Half the shortest way there could be.


def test_the_view_darkens_and_the_chart_is_the_level(level):
    rows = ["#######", "# *T#T#", "#X### #"]
    game = level(*rows)
    assert game.scene(1).torch
    assert [row.decode() for row in game.chart.rows] == [*rows[:2], "#X###E#"]


def test_hazards_emit_their_events(level):
    game = level("#########", "#S*T#T X#", "# ####E##", "#########")
    events = [event for _ in range(300) for event in game.tick(Controls(frozenset([UP])))]
    hazards = [event for event in events if event is not Event.STEP]
    assert hazards == [Event.TRAP, Event.TELEPORT, Event.LOSS]


def test_no_two_pairs_of_teleporters_share_a_number(level):
    game = level("#" * 26, "#SE" + "T" * 22 + "#", "#" * 26)
    assert sorted(map(int, game.chart.labels.values())) == sorted([*range(1, 12)] * 2)
