"""The explorer's map, from real GL."""

import numpy as np
import pytest

from tests.modes.games.playing import start_session
from win95maze.apps.export.frames import frames_of_game


@pytest.mark.parametrize("side", [8, 40])
def test_teleporters_are_numbered_however_small_the_blocks(side):
    session = start_session("explorer", level="generated", size=(side, side), resolution=(800, 600))
    [frame] = frames_of_game(session, [0.0])
    pixels = np.asarray(frame)[..., :3]
    blue = (pixels == session.game.chart.colours["T"]).all(axis=2)
    white = (pixels == 255).all(axis=2)
    strokes = blue[:, :-2] & white[:, 1:-1] & blue[:, 2:]
    assert strokes.sum() >= 4 * len(session.game.chart.labels)
