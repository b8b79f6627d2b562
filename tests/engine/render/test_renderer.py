"""What the picture looks like, from real GL."""

import moderngl
import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image

from tests.strategies import rough_maze
from win95maze.desktop.display.headless import Headless
from win95maze.engine.maze.grid import Maze
from win95maze.engine.render.renderer import Renderer
from win95maze.engine.sim.mode import Playback
from win95maze.engine.sim.scene import Camera, Map, Mark, Pose, Scene, Solid, Sprite
from win95maze.engine.theme.look import Look
from win95maze.engine.theme.theme import Theme, built_in_themes
from win95maze.media.look import PLAIN_THEMES, load_look
from win95maze.modes.screensaver.screensaver import Screensaver
from win95maze.settings.load import combine

CORRIDOR = Maze(1, 30, bytes([11, *[10] * 28, 14]), (0, 29), ((0, 0),))
NORTHWARD = Pose(0.5, 3.5, 0)
LISTS = {"garden", "surprise"}  # These only name other themes.
GREY = Image.new("RGB", (2, 2), (128, 128, 128))
PLAIN = Look((Theme(("grey",), ("grey",), ("grey",)),), images={"grey": GREY})


def corridor(pose=NORTHWARD, **more):
    return Scene(CORRIDOR, pose, Camera.first_person(pose), **more)


def look(**values):
    # Without an hour, a sky follows the clock and no two runs draw the same picture.
    return load_look(combine({"seed": 1, "hour": "15:00", **values}))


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
    pixels = studio(look(retro=True), (960, 400))(corridor())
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
    shoot = studio(replace(PLAIN, modern=True), (640, 360))
    near, far = (shoot(corridor(Pose(0.5, y, 0))).mean(axis=2) for y in (1.5, 9.5))
    assert far[180, 320] < 0.6 * near[180, 320]
    assert near[180, 243] < 0.85 * near[180, 320]
    solid = Solid("icosahedron", (0.5, 0.27, 0.5), 0.14)
    shadowed = shoot(corridor(Pose(0.5, 1.5, 0), solids=[solid])).mean(axis=2)
    assert shadowed[300, 320] < 0.8 * near[300, 320]


def test_shadows_that_overlap_only_get_darker(studio):
    shoot, pose = studio(replace(PLAIN, modern=True)), Pose(0.5, 1.5, 0)
    near, far = (Solid("cube", (0.5, 0.3, y), 0.1) for y in (0.6, 0.5))
    alone, together = (shoot(corridor(pose, solids=solids)) for solids in ([near], [near, far]))
    assert (together - alone)[140:].max() <= 1


def test_modern_lighting_fades_the_open_horizon_into_fog(studio):
    """llvmpipe's own anisotropic filter would take minutes over this frame."""
    foggy = replace(
        PLAIN, themes=(Theme(("grey",), ("grey",), ("grey",), fog=(0, 0, 1)),), modern=True
    )
    horizon = studio(foggy, (1280, 720))(corridor(height=0))[358:362]
    assert np.abs(horizon - (0, 0, 255)).max() <= 2


def test_a_torch_leaves_the_distance_black(studio):
    pixels = studio(PLAIN)(corridor(Pose(0.5, 9.5, 0), torch=4))
    assert pixels[90, 160].max() == 0
    assert pixels[90, 0].min() > 110


@pytest.mark.parametrize("modern", [False, True])
def test_explored_ground_stays_dimly_lit_beyond_the_torch(studio, modern):
    shoot, camera = studio(replace(PLAIN, modern=modern)), Camera.orbit((0.5, 0, 15), 0, 90, 10)
    dark = Scene(CORRIDOR, Pose(0.5, 15, 0), camera, height=0.1, torch=3)
    for explored, lit, unlit in (
        (b"\xff" * 15 + bytes(15), 20, 160),
        (bytes(15) + b"\xff" * 15, 160, 20),
    ):
        column = shoot(replace(dark, explored=explored))[:, 160].max(axis=1)
        assert column[unlit] == 0 and 15 < column[lit] < column[90] / 2
    assert shoot(dark)[[20, 160], 160].max() == 0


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
    shoot = studio(Look((Theme(("red",), ("grey",), ("red",)),), images=images))
    halves = Maze(2, 1, bytes([11, 11]), (0, 0), ())
    scene = Scene(halves, Pose(1, 0.5, 0), Camera.orbit((1, 0, 0.5), 0, 90, 3))
    pixels = shoot(scene)
    assert tuple(pixels[90, 160]) == (255, 0, 0)
    assert pixels[90, 145, 0] == pixels[90, 145, 1] > 0


@pytest.mark.parametrize("lighting", ["flat", "modern"])
def test_each_plain_theme_looks_different_and_only_fractals_move(studio, lighting):
    means = []
    for theme in PLAIN_THEMES:
        shoot = studio(look(theme=theme, lighting=lighting), (160, 90))
        first, later = (shoot(corridor(phase=phase)) for phase in (0, 0.3))
        assert changed(first, later).any() == (theme == "fractal")
        assert first.std() > 10
        means.append(tuple(first.mean(axis=(0, 1)) // 4))
    assert len(set(means)) == len(means) == 5


def test_a_random_theme_changes_with_each_maze(studio):
    shoot = studio(replace(look(theme="random"), stopwatch=None), (160, 90))
    frames = [shoot(corridor(round=number)) for number in range(7)]
    assert all(changed(frames[n], frames[n + 1]).mean() > 0.5 for n in range(6))


def test_a_frame_does_not_depend_on_those_before_it(studio):
    settings = combine({"seed": 3, "size": (4, 4), "map": True, "rats": 4, "theme": "random"})
    playback, shoot = Playback(Screensaver(settings)), studio(load_look(settings, export=True))
    for _ in range(80):
        playback.advance(0.37)
        after_others = shoot(playback.scene())
    assert playback.scene().round > 0
    assert (studio(load_look(settings, export=True))(playback.scene()) == after_others).all()


def walk(seconds, step, **values):
    """The look of these settings, and the scenes of a small maze."""
    settings = combine({"seed": 3, "size": (3, 3), "rats": 2, "solids": 3, **values})
    playback, scenes = Playback(Screensaver(settings)), []
    for time in np.arange(0, seconds, step):
        playback.seek(time)
        scenes.append(playback.scene())
    return load_look(settings, export=True), scenes


@pytest.mark.parametrize(
    ("theme", "lighting", "tolerance"),
    [
        *((theme, "flat", 1.5) for theme in ("classic", "fractal")),
        *((theme, "modern", 3) for theme in ("classic", "fractal", "garden-summer", "dungeon")),
    ],
)
def test_a_gpu_is_asked_for_the_same_picture(studio, theme, lighting, tolerance):
    dressed, scenes = walk(9, 0.8, theme=theme, lighting=lighting, map=True)
    without, with_one = (list(map(studio(dressed, gpu=gpu), scenes)) for gpu in (False, True))
    # In squares of ten pixels, since only a GPU blends texels at this size.
    gaps = (np.array(without) - with_one).reshape(-1, 18, 10, 32, 10, 3).mean(axis=(2, 4))
    assert np.abs(gaps).mean(axis=(1, 2, 3)).max() < tolerance


def test_modern_lighting_on_a_gpu_has_smooth_edges(studio):
    paints = {"grey": GREY, "red": Image.new("RGB", (2, 2), "red")}
    striking = Look((Theme(("red",), ("grey",), ("grey",)),), modern=True, images=paints)

    def blended(gpu):
        pixels = studio(striking, gpu=gpu)(corridor())[100:, :100]
        return (
            (pixels[..., 1] > 0.3 * pixels[..., 0]) & (pixels[..., 1] < 0.7 * pixels[..., 0])
        ).sum()

    assert blended(gpu=True) > 20 > blended(gpu=False)


def test_it_takes_fewer_samples_above_1440p():
    with Headless((8, 8)) as screen:
        renderer = Renderer(screen.gl, Look((Theme(),), modern=True), gpu=True)
        for size, samples in ((2560, 1440), 4), ((2560, 1600), 2), ((1920, 1080), 4):
            renderer.begin(corridor(), screen.activate(), (0, 0, *size))
            assert renderer._offscreen.framebuffer.color_attachments[0].samples == samples
            assert screen.gl.error == "GL_NO_ERROR"


@pytest.mark.parametrize("gpu", [False, True])
def test_no_draw_starts_past_the_first_vertex(studio, monkeypatch, gpu):
    """Intel Macs' drivers are reported to get that wrong in an instanced draw."""
    render, firsts = moderngl.VertexArray.render, set()

    def noting(self, mode=None, vertices=-1, first=0, instances=-1):
        firsts.add(first)
        render(self, mode, vertices, first, instances)

    monkeypatch.setattr(moderngl.VertexArray, "render", noting)
    dressed, scenes = walk(4, 0.3, map=True)
    shoot = studio(dressed, gpu=gpu)
    for scene in (*scenes, replace(scenes[-1], camera=Camera.orbit((1, 0, 1), 0, 60, 3))):
        shoot(scene)
    assert firsts == {0}


@pytest.mark.parametrize("gpu", [False, True])
def test_a_glossy_floor_mirrors_walls_pictures_sprites_and_solids(studio, gpu):
    halves = Image.new("RGB", (2, 1), "red")
    halves.putpixel((1, 0), (0, 255, 0))
    paints = {name: Image.new("RGB", (2, 2), name) for name in ("black", "blue")}

    def shoot(gloss, **props):
        theme = Theme(("halves",), ("black",), ("black",), lamp=(1, 1, 1), gloss=gloss)
        glossy = Look((theme,), modern=True, images=paints | {"halves": halves})
        return studio(glossy, (640, 360), gpu)(corridor(Pose(0.5, 1.5, 0), **props))

    # The end wall meets the floor at row 260, and a thing a cell away stands on row 300.
    matt, wet, mirror = (shoot(gloss)[275, [290, 350]] for gloss in (0, 0.4, 1))
    assert matt.max() < 12
    assert mirror.argmax(axis=1).tolist() == [0, 1]
    assert 30 < wet.max() < 0.8 * mirror.max()
    for props, row in (
        ({"pictures": lambda face: "blue"}, 275),
        ({"sprites": [Sprite("blue", (0.5, 0.15, 0.5), 0.2)]}, 336),
        ({"solids": [Solid("icosahedron", (0.5, 0.2, 0.5), 0.1, (0, 0, 1))]}, 348),
    ):
        assert shoot(1, **props)[row, 325].argmax() == 2, props
        assert shoot(0, **props)[row, 325].max() < 12, props


@pytest.mark.parametrize(("size", "picture"), [((400, 150), (200, 150)), ((120, 200), (120, 90))])
@pytest.mark.parametrize("more", [{"aspect": "4:3"}, {"preset": "1995"}])
def test_a_4_by_3_picture_stands_between_black_bars(studio, size, picture, more):
    pixels = studio(look(**more), size)(corridor())
    lit = pixels.any(axis=2)
    assert extent(lit) == picture
    assert (lit == lit[::-1, ::-1]).all()
    assert (pixels[lit] == studio(look(**more), picture)(corridor()).reshape(-1, 3)).mean() > 0.95


@pytest.mark.parametrize("fov", [30, 60, 90, 120])
def test_the_field_of_view_is_that_across_a_4_by_3_picture(studio, fov):
    shoot = studio(replace(PLAIN, fov=fov), (800, 600))
    width, _ = extent(changed(shoot(corridor(pictures={1: "still-life"}.get)), shoot(corridor())))
    assert width == pytest.approx(400 / 3.5 / np.tan(np.radians(fov / 2)), abs=2)


@pytest.mark.parametrize("lighting", ["flat", "modern"])
def test_brightness_scales_the_whole_picture(studio, lighting):
    scene = corridor(
        sprites=[Sprite("rat", (0.5, 0.125, 2.7), 0.5)],
        solids=[Solid("cube", (0.5, 0.6, 2.7), 0.1)],
    )
    usual, dim = (studio(look(lighting=lighting, brightness=b))(scene) for b in (1, 0.5))
    assert np.abs(dim - usual / 2)[usual < 255].max() <= 2


@pytest.mark.parametrize("theme", ["classic", "random"])
def test_one_maze_gives_way_to_the_next_with_no_jump(studio, theme):
    dressed, scenes = walk(9, 1 / 30, theme=theme, solids=3, walker="shortest", size=(3, 2), seed=2)
    first = next(number for number, scene in enumerate(scenes) if scene.pose.state == "sinking")
    assert scenes[first - 1].pose.roll == 180, "it should end upside down"
    change = scenes[first : first + 60]
    assert change[0].round == 0 and change[-1].round == 1
    frames = np.array(list(map(studio(dressed, (64, 36)), change)))
    halves = np.stack([frames[:, :18], frames[:, 18:]], axis=1).mean(axis=(2, 3))
    assert np.abs(np.diff(halves, axis=0)).max() < 25


@pytest.mark.parametrize("theme", [name for name in built_in_themes() if name not in LISTS])
def test_only_the_classic_theme_is_blocky_at_4k(studio, theme):
    """As near as a wall ever comes. A block is a run of one colour that ends in a step."""
    pixels = studio(look(theme=theme), (3840, 2160))(corridor(Pose(0.5, 0.5, 0)))[::16, 500:3300]
    steps = np.abs(np.diff(pixels, axis=1)).max(axis=2)
    blocks = (steps[:, :-2] == 0) & (steps[:, 1:-1] > 6) & (steps[:, 2:] == 0)
    assert (blocks.sum() > 0.02 * (steps > 6).sum()) == (theme == "classic")


@pytest.mark.parametrize("size", [(320, 180), (1280, 720), (1080, 1920)])
@pytest.mark.parametrize("more", [{}, {"retro": True}])
def test_the_map_stands_out_from_the_bricks_at_any_size(studio, size, more):
    marks = [Mark(0.5, 3.5, 0, (0, 0, 1))]
    pixels = studio(look(**more), size)(corridor(map=Map(marks, 0.1)))
    camera = (pixels == (0, 0, 255)).all(axis=2)
    row, column = np.argwhere(camera).mean(axis=0).astype(int)
    width, height = extent(camera)
    assert height >= max(7, min(size) / 50)
    across = pixels[row, column + width // 2 + 1 : column + 4 * width].min(axis=1)
    assert across.max() > 200, "a white wall"
    assert np.median(across) < 45, "on a dark ground"


def test_no_pixel_of_the_map_stays_lit(studio):
    shoot, marks = studio(PLAIN), [Mark(0.5, 3.5, 0, (1, 1, 1))]
    frames = [shoot(corridor(map=Map(marks, drift))) for drift in np.linspace(0, 1, 50)]
    assert np.mean([frame.min(axis=2) > 200 for frame in frames], axis=0).max() < 0.3
