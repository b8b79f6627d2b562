"""The sun, lanterns and spotlights, and the light maps that carry them."""

import itertools
import subprocess
import sys
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from tests.engine.render.test_visibility import scene_at
from tests.rigs.pictures import levels
from win95maze.desktop.display.headless import Headless
from win95maze.engine.maze.generate import generate
from win95maze.engine.maze.grid import Maze
from win95maze.engine.render.fittings import Fittings
from win95maze.engine.render.renderer import Renderer
from win95maze.engine.sim.scene import Pose, Solid
from win95maze.engine.theme.look import Look
from win95maze.engine.theme.theme import Theme

GREY = ((0.5, 0.5, 0.5),)
PLAIN = Theme(GREY, GREY, GREY, wall_thickness=0.18, lamp=None)
OUTDOORS = replace(PLAIN, sky=True, wall_height=0.74, clouds=0)
LANTERNS = replace(PLAIN, lantern="smiley", ambient=0.1, flicker=1)
LEFT_WALL, RIGHT_WALL, FLOOR = np.s_[85:95, 10:40], np.s_[85:95, 280:310], np.s_[165:, 130:190]


def corridor(length):
    return Maze(1, length, bytes([11, *[10] * (length - 2), 14]), (0, length - 1), ((0, 0),))


def at(hour, theme):
    return Look((theme,), hour=lambda: hour)


def test_the_sun_lights_the_west_wall_in_the_morning_and_the_east_in_the_evening(studio):
    scene = scene_at(corridor(8), Pose(0.5, 5.5, 0))
    morning, evening = (studio(at(hour, OUTDOORS))(scene) for hour in (9, 17))
    assert morning[LEFT_WALL].mean() > 1.3 * morning[RIGHT_WALL].mean()
    assert evening[RIGHT_WALL].mean() > 1.3 * evening[LEFT_WALL].mean()


def test_a_wall_shades_the_floor_until_the_sun_shines_along_it(studio):
    scene = scene_at(corridor(20), Pose(0.5, 5.5, 0))
    noon, morning = (studio(at(hour, OUTDOORS))(scene)[FLOOR].mean() for hour in (13, 8))
    assert noon > 1.4 * morning


def test_a_prop_takes_the_sun_and_casts_a_shadow_on_the_floor(studio):
    bare = scene_at(corridor(20), Pose(0.5, 5.5, 0))
    scene = replace(bare, solids=[Solid("sphere", (0.5, 0.27, 4.5), 0.14)])
    shoot = studio(at(13, OUTDOORS))
    noon, floor = shoot(scene), shoot(bare)
    assert (noon < 0.8 * floor)[135:].mean() > 0.002
    red = np.s_[110:120, 155:165, 0]
    assert noon[red].mean() > 2 * studio(at(1, OUTDOORS))(scene)[red].mean()


def test_a_lantern_lights_its_own_corridor_and_not_the_next(studio):
    """Two corridors lie side by side, and one has no lantern, since it has pictures all over."""
    maze = Maze(2, 8, bytes([11, 11, *[10] * 12, 14, 14]), (0, 7), ((0, 0),))
    theme = replace(LANTERNS, lantern_spacing=2, props={"still-life": "rat"})

    def floor_in(column, theme):
        pictures = lambda face: "still-life" if face // 16 % 2 else None  # noqa: E731
        scene = scene_at(maze, Pose(column + 0.5, 5.5, 0), pictures=pictures)
        return studio(Look((theme,), modern=True))(scene)[FLOOR].mean()

    unlit = floor_in(1, replace(theme, lantern=None))
    assert floor_in(0, theme) > 3 * unlit
    assert floor_in(1, theme) == pytest.approx(unlit, abs=1)


@pytest.mark.parametrize("flicker", [0, 1])
def test_flames_flicker_with_the_phase_and_end_as_they_began(studio, flicker):
    shoot = studio(Look((replace(LANTERNS, flicker=flicker, lantern_spacing=2),)))
    scene = scene_at(corridor(8), Pose(0.5, 5.5, 0))
    floors = [shoot(replace(scene, phase=phase))[FLOOR].mean() for phase in (0, 0.02, 0.05, 1)]
    assert floors[0] == pytest.approx(floors[-1], abs=0.1)
    assert (np.ptp(floors) > 1) == bool(flicker)


def test_a_spotlight_falls_on_each_painting(studio):
    theme = replace(PLAIN, paintings=("still-life",), painting_share=1.0, ambient=0.2)
    scene = scene_at(corridor(8), Pose(0.5, 5.5, 90))
    lit, unlit = (
        studio(Look((replace(theme, spotlight=strength),), modern=True))(scene)
        for strength in (1.0, 0.0)
    )
    assert lit[60:120, 130:190].mean() > 2 * unlit[60:120, 130:190].mean()


def test_the_light_follows_the_camera_through_a_long_maze(studio):
    maze, shoot = corridor(1000), studio(at(9, OUTDOORS))
    near, far = (shoot(scene_at(maze, Pose(0.5, y, 0))) for y in (60.5, 900.5))
    assert far[FLOOR].mean() == pytest.approx(near[FLOOR].mean(), rel=0.15)
    assert far[FLOOR].mean() < 0.8 * far[LEFT_WALL].mean()  # It is in the right wall's shadow.


def test_no_lantern_hangs_on_an_open_side_or_a_picture():
    maze = generate((12, 12), "kruskal", "far", Random(1))
    theme = replace(LANTERNS, paintings=("rat",), lantern_spacing=1)
    fittings = Fittings(Look((theme,)), theme, scene_at(maze, Pose(0.5, 0.5, 0)))
    lanterns = fittings.lanterns((0, 0, 12, 12))
    assert len(lanterns) > 50
    for x, _, y in (lantern.position for lantern in lanterns):
        side = {(0, -1): 1, (1, 0): 2, (0, 1): 4, (-1, 0): 8}[
            round(2 * (x % 1) - 1), round(2 * (y % 1) - 1)
        ]
        assert maze.walls((int(x), int(y))) & side
        assert not fittings.painting(16 * maze.index_of((int(x), int(y))) + side)


def test_a_live_look_loads_in_the_dark_and_comes_to_the_same_picture(studio):
    look, scene = Look((OUTDOORS, LANTERNS)), scene_at(corridor(8), Pose(0.5, 5.5, 0))
    wanted = studio(look)(replace(scene, round=1))
    shoot = studio(replace(look, stopwatch=itertools.count(step=0.003).__next__))
    shoot(scene)
    frames = [shoot(replace(scene, round=1)) for _ in range(80)]
    assert not frames[0].any()
    assert np.diff([frame.mean() for frame in frames]).max() < 0.35 * wanted.mean()
    assert np.abs(frames[-1] - wanted).mean() < 2  # Its light is dithered.


@pytest.mark.parametrize("theme", [Theme(), OUTDOORS])
def test_two_screens_show_the_halves_of_a_panorama(theme):
    scene = scene_at(corridor(8), Pose(0.5, 5.5, 20, roll=30))
    with Headless((320, 90)) as screen:
        renderer, target = Renderer(screen.gl, at(9, theme), gpu=False), screen.activate()
        renderer.draw(scene, target, (0, 0, 320, 90))
        whole = levels(screen.read())
        target.clear()
        renderer.draw(scene, target, (0, 0, 120, 90), (0, 0, 320, 90))
        renderer.draw(scene, target, (120, 0, 200, 90), (-120, 0, 320, 90))
        assert np.abs(levels(screen.read()) - whole).mean() < 0.5


def test_the_classic_look_loads_nothing_of_the_worlds(tmp_path):
    code = "import sys; from win95maze import cli; cli.main(sys.argv[1:]); print(*sys.modules)"
    command = [sys.executable, "-c", code, "render", tmp_path / "a.png", "--resolution", "64x48"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    names = {name.rpartition(".")[2] for name in loaded if name.startswith("win95maze.")}
    assert "surfaces" in names
    worlds = "baking crane daylight fittings landscape lighting sky stroll thick_walls weather"
    assert not names & set(worlds.split())
