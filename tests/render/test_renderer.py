"""What the picture looks like, from real GL."""

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image

from tests.strategies import rough_maze
from win95maze.look.look import LIGHTINGS, Look, load_look
from win95maze.look.themes import Theme, built_in_themes
from win95maze.maze.grid import Maze
from win95maze.screensaver.modes import Screensaver
from win95maze.settings.load import combine
from win95maze.sim.mode import Playback
from win95maze.sim.scene import Camera, Map, Mark, Pose, Scene, Solid, Sprite

CORRIDOR = Maze(1, 30, bytes([11, *[10] * 28, 14]), (0, 29), ((0, 0),))
NORTHWARD = Pose(0.5, 3.5, 0)
GREY = Image.new("RGB", (2, 2), (128, 128, 128))
PLAIN = Look((Theme("grey", "grey", "grey"),), images={"grey": GREY})


def corridor(pose=NORTHWARD, **more):
    return Scene(CORRIDOR, pose, Camera.first_person(pose), **more)


def look(**values):
    return load_look(combine({"seed": 1, **values}))


def extent(mask):
    rows, columns = np.nonzero(mask)
    return np.ptp(columns) + 1, np.ptp(rows) + 1


def changed(a, b):
    return np.abs(a - b).max(axis=2) > 12


def test_red_bricks_stand_between_a_pale_ceiling_and_a_wooden_floor(studio):
    shoot = studio(look())
    pixels = shoot(corridor())
    wall, floor, ceiling = (
        np.median(part.reshape(-1, 3), axis=0)
        for part in (pixels[60:120, :40], pixels[165:, 140:180], pixels[:15, 140:180])
    )
    assert wall[0] > 3 * wall[1]
    assert floor[0] > floor[1] > 1.5 * floor[2]
    assert ceiling.min() > 150
    upside_down = shoot(corridor(replace(NORTHWARD, roll=180)))
    assert changed(upside_down, pixels[::-1, ::-1]).mean() < 0.02


@pytest.mark.parametrize("size", [(320, 180), (180, 320), (640, 180)])
def test_the_smiley_is_round_on_any_screen(studio, size):
    shoot = studio(PLAIN, size)
    smiley = Sprite("smiley", (0.5, 0.5, 3.0), 1 / 3)
    width, height = extent(changed(shoot(corridor(sprites=[smiley])), shoot(corridor())))
    assert abs(width - height) <= 1 < 50 < width


def test_the_retro_look_is_320_by_200_stretched(studio):
    pixels = studio(look(preset="1995"), (960, 400))(corridor())
    assert (pixels == pixels[::2, ::3].repeat(2, axis=0).repeat(3, axis=1)).all()
    assert (pixels[:, :-3:3] != pixels[:, 3::3]).any()


def test_a_rat_has_no_fringe(studio):
    def rat_on(paint):
        backdrop = replace(PLAIN, images={"grey": Image.new("RGB", (2, 2), paint)})
        return studio(backdrop)(corridor(sprites=[Sprite("rat", (0.5, 0.125, 2.7), 0.5)]))

    on_black, on_white = rat_on("black"), rat_on("white")
    coverage = 1 - (on_white - on_black).mean(axis=2) / 255
    edge, body = (coverage > 0.3) & (coverage < 0.7), coverage > 0.99
    edge_paint = (on_black.mean(axis=2)[edge] / coverage[edge]).mean()
    assert body.sum() > 300
    assert 0.6 < edge_paint / on_black[body].mean() < 1.7


def test_distant_walls_do_not_shimmer_and_near_ones_are_crisp(studio):
    noise = np.random.default_rng(1).integers(0, 2, (256, 256), np.uint8) * 255
    shoot = studio(replace(PLAIN, images={"grey": Image.fromarray(noise)}), (640, 360))
    assert shoot(corridor(Pose(0.5, 29.5, 0)))[165:195, 305:335].std() < 20
    assert set(np.unique(shoot(corridor(Pose(0.5, 0.5, 0)))[100:260, 240:400])) == {0, 255}


def test_a_far_corner_of_a_huge_maze_is_drawn_as_exactly_as_the_first(studio):
    shoot, pose = studio(look()), Pose(0.5, 3.4321, 7)
    long = Maze(1, 2048, bytes([11, *[10] * 2040, 14, 11, *[10] * 4, 14]), (0, 0), ())
    far = replace(pose, y=pose.y + 2042)
    assert not changed(shoot(corridor(pose)), shoot(replace(corridor(far), maze=long))).any()


def test_walls_rise_without_a_jump(studio):
    shoot, maze = studio(look()), rough_maze((12, 12), 1, 0.4)
    pose = Pose(maze.start[0] + 0.5, maze.start[1] + 0.5, 90)
    scene = Scene(maze, pose, Camera.first_person(pose))
    for low, high in ((0, 0.0001), (0.4999, 0.5001), (0.9999, 1)):
        pair = (shoot(replace(scene, height=height)) for height in (low, high))
        assert changed(*pair).mean() < 0.02
    assert changed(shoot(scene), shoot(replace(scene, height=0.3))).mean() > 0.2


def test_solids_are_lit_and_spin(studio):
    shoot = studio(PLAIN)
    solids = [Solid("icosahedron", (0.5, 0.4, 3.0), 0.14, spin=1)]
    first, later = (shoot(corridor(solids=solids, phase=phase)) for phase in (0, 0.1))
    assert len(np.unique(first)) > 6
    assert changed(first, later).sum() > 200


def test_the_map_has_ahead_at_the_top_and_drifts(studio):
    shoot, pose = studio(PLAIN, (640, 360)), Pose(0.5, 9.5, 180)
    marks = [Mark(0.5, 9.5, 180, (0, 0, 1)), Mark(0.5, 12.5, 0, (0, 1, 0))]

    def where(paint, drift):
        pixels = shoot(corridor(pose, map=Map(marks, drift)))
        assert pixels.min(axis=2).max() > 180, "no white lines"
        return np.argwhere((pixels == paint).all(axis=2)).mean(axis=0)

    camera, ahead = where((0, 0, 255), 0), where((0, 255, 0), 0)
    assert ahead[0] < camera[0] - 30
    assert ahead[1] == pytest.approx(camera[1], abs=1)
    assert np.abs(where((0, 0, 255), 0.07) - camera).min() > 5


def test_modern_lighting_dims_distance_corners_and_the_floor_under_a_solid(studio):
    shoot = studio(replace(PLAIN, lighting=LIGHTINGS["modern"]), (640, 360))
    near, far = (shoot(corridor(Pose(0.5, y, 0))).mean(axis=2) for y in (1.5, 9.5))
    assert far[180, 320] < 0.6 * near[180, 320]
    assert near[180, 243] < 0.85 * near[180, 320]
    solid = Solid("icosahedron", (0.5, 0.27, 0.5), 0.14)
    shadowed = shoot(corridor(Pose(0.5, 1.5, 0), solids=[solid])).mean(axis=2)
    assert shadowed[300, 320] < 0.8 * near[300, 320]


def test_shadows_that_overlap_only_get_darker(studio):
    shoot, pose = studio(replace(PLAIN, lighting=LIGHTINGS["modern"])), Pose(0.5, 1.5, 0)
    near, far = (Solid("cube", (0.5, 0.3, y), 0.1) for y in (0.6, 0.5))
    alone, together = (shoot(corridor(pose, solids=solids)) for solids in ([near], [near, far]))
    assert (together - alone)[140:].max() <= 1


def test_modern_lighting_fades_the_open_horizon_into_fog(studio):
    """llvmpipe's own anisotropic filter would take minutes over this frame."""
    foggy = replace(
        PLAIN, themes=(Theme("grey", "grey", "grey", fog=(0, 0, 1)),), lighting=LIGHTINGS["modern"]
    )
    horizon = studio(foggy, (1280, 720))(corridor(height=0))[358:362]
    assert np.abs(horizon - (0, 0, 255)).max() <= 2


def test_a_torch_leaves_the_distance_black(studio):
    pixels = studio(PLAIN)(corridor(Pose(0.5, 9.5, 0), torch=4))
    assert pixels[90, 160].max() == 0
    assert pixels[90, 0].min() > 110


def test_shading_tells_like_walls_apart_by_their_side_and_distance(studio):
    shoot, pose = studio(PLAIN), Pose(0.5, 0.5, 45)
    plain, shaded = (shoot(corridor(pose, shaded=on))[90, :, 0] for on in (False, True))
    assert plain[150] == plain[170] and shaded[150] > 1.15 * shaded[170]
    near, far = shoot(corridor(shaded=True))[90, [0, 140], 0]
    assert near > 1.15 * far


def test_the_top_of_a_thin_wall_is_plain_whatever_its_sides(studio):
    halves = Maze(2, 1, bytes([11, 11]), (0, 0), ())
    scene = Scene(halves, Pose(1, 0.5, 0), Camera.orbit((1, 0, 0.5), 0, 90, 3))
    top = studio(look())(scene)[65:115, 158:162].reshape(-1, 3)
    assert len(np.unique(top, axis=0)) == 1 and top[0, 0] > 2 * top[0, 1]


def test_thin_walls_can_be_seen_from_above(studio):
    images = {"grey": GREY, "red": Image.new("RGB", (2, 2), "red")}
    shoot = studio(Look((Theme("red", "grey", "red"),), images=images))
    halves = Maze(2, 1, bytes([11, 11]), (0, 0), ())
    scene = Scene(halves, Pose(1, 0.5, 0), Camera.orbit((1, 0, 0.5), 0, 90, 3))
    pixels = shoot(scene)
    assert tuple(pixels[90, 160]) == (255, 0, 0)
    assert pixels[90, 145, 0] == pixels[90, 145, 1] > 0


@pytest.mark.parametrize("lighting", ["flat", "modern"])
def test_each_theme_looks_different_and_only_fractals_move(studio, lighting):
    means = []
    for theme in built_in_themes():
        shoot = studio(look(theme=theme, lighting=lighting), (160, 90))
        first, later = (shoot(corridor(phase=phase)) for phase in (0, 0.3))
        assert changed(first, later).any() == (theme == "fractal")
        assert first.std() > 10
        means.append(tuple(first.mean(axis=(0, 1)) // 4))
    assert len(set(means)) == len(means) == 5


def test_a_random_theme_changes_with_each_maze(studio):
    shoot = studio(look(theme="random"), (160, 90))
    frames = [shoot(corridor(round=number)) for number in range(7)]
    assert all(changed(frames[n], frames[n + 1]).mean() > 0.5 for n in range(6))


def test_a_frame_does_not_depend_on_those_before_it(studio):
    settings = combine({"seed": 3, "size": (4, 4), "map": True, "rats": 4, "theme": "random"})
    playback, shoot = Playback(Screensaver(settings)), studio(load_look(settings))
    for _ in range(80):
        playback.advance(0.37)
        after_others = shoot(playback.scene())
    assert playback.scene().round > 0
    assert (studio(load_look(settings))(playback.scene()) == after_others).all()
