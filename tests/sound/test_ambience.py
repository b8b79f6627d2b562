"""Where things in a Scene are heard from."""

import math

import pytest
from msgspec.structs import replace

from win95maze.engine.sim.scene import Camera, Pose, Scene, Solid, Sprite
from win95maze.engine.theme.theme import Theme
from win95maze.modes.games.table import GAMES
from win95maze.settings.schema import Settings
from win95maze.sound.ambience import Ambience


def scene_of(rats=(), enemies=(), heading=0, roll=0):
    """The player is at (0, 0)."""
    pose = Pose(0, 0, heading, roll)
    sprites = [Sprite("rat", (x, 0.1, y), 0.3) for x, y in rats]
    solids = [Solid("enemy", (x, 0.3, y), 0.3) for x, y in enemies]
    return Scene(None, pose, Camera.first_person(pose), sprites=sprites, solids=solids)


def heard(scene, **theme):
    return Ambience().levels(scene, Theme(**theme), 0.05)


@pytest.mark.parametrize(
    ("heading", "roll", "is_right"), [(0, 0, True), (180, 0, False), (0, 180, False)]
)
def test_a_rat_to_the_east_is_on_its_side_of_the_picture(heading, roll, is_right):
    left, right = heard(scene_of([(2, 0)], heading=heading, roll=roll))["rat"]
    assert right > 3 * left if is_right else left > 3 * right


def test_from_above_the_sides_are_the_screens_and_distance_is_from_the_player():
    scene = scene_of([(2, 0)], heading=180)
    above = replace(scene, camera=Camera.orbit((9, 0, 9), 0, 90, 40))
    assert heard(above)["rat"] == heard(scene_of([(2, 0)]))["rat"]


def test_a_rat_is_quieter_further_off_and_duller_behind():
    levels = [heard(scene_of([(0, -far)])).get("rat", (0, 0))[0] for far in (1, 2, 4, 6)]
    assert levels[0] > levels[1] > levels[2] > levels[3] == 0
    behind = heard(scene_of([(0, 2)]))
    assert behind["rat behind"][0] > 10 * behind["rat"][0]


def test_a_crowd_is_no_louder_than_one_rat_can_be():
    assert math.hypot(*heard(scene_of([(1, -1)] * 500))["rat"]) == pytest.approx(1, abs=0.01)


def test_a_rat_that_the_theme_hides_is_not_heard():
    assert heard(scene_of([(1, 0)]), props={"rat": None}) == {}


def test_an_enemy_is_heard_while_it_moves_and_death_tiles_never():
    ambience = Ambience()

    def hear(*enemies):
        return ambience.levels(scene_of(enemies=enemies), Theme(), 0.05)

    assert hear((1, 0)) == hear((1, 0), (2, 0)) == hear((2, 0), (3, 0)) == hear((-2, 0)) == {}
    left, right = hear((-2.1, 0))["enemy"]
    assert left > 3 * right
    standing = [bool(hear((-2.1, 0))) for _ in range(30)]
    assert standing[5]
    assert not standing[-1]


@pytest.mark.parametrize("name", GAMES)
def test_only_the_backrooms_hum(name):
    theme = GAMES[name].load_look(GAMES[name].adapt(Settings())).theme_of(0)
    assert ("hum" in Ambience().levels(scene_of(), theme, 0.05)) == (name == "backrooms")
