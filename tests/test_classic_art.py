"""The classic theme's artwork has the layout that the original had, measured from its pixels."""

import numpy as np
import pytest
from bake_art import PACKAGE
from PIL import Image


@pytest.fixture
def ceiling():
    with Image.open(PACKAGE / "textures" / "tiles.png") as image:
        return np.asarray(image.convert("L"))


def joints(texels):
    """The first row of each band of rows that is dark from one side to the other."""
    dark = texels.max(1) < 160
    return np.flatnonzero(dark & ~np.roll(dark, 1))


def gaps(places, size):
    return np.diff([*places, places[0] + size])


def test_the_ceiling_has_six_straight_courses(ceiling):
    size = len(ceiling)
    assert gaps(joints(ceiling), size) == pytest.approx([size / 6] * 6, abs=3)


def test_the_ceiling_is_three_tiles_across_in_running_bond(ceiling):
    size = len(ceiling)
    courses = [np.roll(ceiling, -bed, 0)[: size // 7] for bed in joints(ceiling)]
    cuts = np.array([joints(course.T) for course in courses])
    assert cuts.shape == (6, 3)
    for course, next_course in zip(cuts, np.roll(cuts, 1, 0), strict=True):
        assert gaps(course, size) == pytest.approx([size / 3] * 3, abs=1)
        assert abs(course - next_course) == pytest.approx([size / 6] * 3, abs=3)
