"""Each arrow of the diagram in `state_machine.py`."""

import pytest

from win95maze.engine.maze.grid import EAST, NORTH, WEST
from win95maze.engine.sim.moves import Finished, Rolling, Sinking, Stance, Turning, Waiting, Walking
from win95maze.engine.sim.state_machine import FINISH, STAND, Body, Gait, Intent, next_move

MIDDLE, EDGE = Stance((1, 1), EAST), Stance((1, 1), EAST, entering=EAST)
AHEAD, LEFT, BACK = (Intent(way, way) for way in (EAST, NORTH, WEST))
NORTHWARD = Stance((1, 0), NORTH, entering=NORTH)


@pytest.mark.parametrize(
    ("stance", "intent", "gait", "solid", "state", "after"),
    [
        (MIDDLE, AHEAD, {}, False, Walking, Stance((2, 1), EAST, entering=EAST)),
        (MIDDLE, Intent(way=WEST), {}, False, Walking, Stance((0, 1), EAST, entering=WEST)),
        (MIDDLE, LEFT, {}, False, Turning, Stance((1, 1), NORTH)),
        (MIDDLE, LEFT, {"instant_turns": True}, False, Walking, NORTHWARD),
        (MIDDLE, STAND, {}, False, Waiting, MIDDLE),
        (MIDDLE.rolled(), FINISH, {}, False, Sinking, MIDDLE.rolled()),
        (MIDDLE.rolled(), Intent(finish=True, upright=True), {}, False, Rolling, MIDDLE),
        (EDGE, AHEAD, {}, False, Walking, MIDDLE),
        (EDGE, BACK, {}, False, Walking, MIDDLE),
        (EDGE, FINISH, {}, False, Walking, MIDDLE),
        (EDGE, LEFT, {}, False, Turning, NORTHWARD),
        (EDGE, LEFT, {"arcs": False}, False, Walking, MIDDLE),
        (EDGE.turned(WEST), LEFT, {}, False, Walking, MIDDLE.turned(WEST)),
        (EDGE, LEFT, {}, True, Rolling, EDGE.rolled()),
        (EDGE, AHEAD, {"rolls": False}, True, Walking, MIDDLE),
    ],
)
def test_a_transition(stance, intent, gait, solid, state, after):
    move = next_move(Body.standing(stance, 2, Gait(**gait)), intent, solid)
    assert (type(move), move.after) == (state, after)


def test_nothing_follows_sinking_but_the_end():
    body = Body.standing(MIDDLE, 2, Gait())
    body.tick(lambda stance: next_move(body, FINISH))
    begun = [body.tick(lambda stance: next_move(body, AHEAD)) for _ in range(100)]
    assert {type(move) for move in begun if move} == {Finished}
