"""Real drivers compile and run what a GPU is asked to draw. llvmpipe forgives more than they do."""

import functools
import os
import re

import numpy as np
import pytest

from tests.rigs.drivers import DRIVERS, TREE, probe_here, probe_in_tree
from tests.tools import require_file
from win95maze.base.folders import assets
from win95maze.engine.render.shaders import FEATURES
from win95maze.media.look import PLAIN_THEMES
from win95maze.modes.games.table import GAMES

CROWDED = {"size": (3, 3), "rats": 4, "solids": 5}
COLOURED_MODEL = """
v 1 1 1 1 0 0
v 1 -1 -1 0 1 0
v -1 1 -1 0 0 1
v -1 -1 1 1 1 0
f 1 2 3
f 1 3 4
f 1 4 2
f 2 4 3
"""
TEXTURED_MODEL = """\
mtllib model.mtl
usemtl paint
v 0 0 0
v 1 0 0
v 0 1 0
vt 0 0
vt 1 0
vt 0 1
f 1/1 2/2 3/3
"""
EXTRAS = {"map": True, "retro": True, "brightness": 0.7, "model": COLOURED_MODEL}
FOR_SOFTWARE = {"NEAR", "FAR", "DITHERED", "sky_enlarged"}
"""The features and the program that a GPU is never given."""
CRANE = {"theme": "garden-autumn", "generator": "rooms", "walker": "shortest", "speed": 10}
WORLDS = {
    "the garden at night": {"theme": "garden-summer", "hour": "23:00"} | CROWDED,
    "the garden in snow, with extras": {"theme": "garden-snow"} | CROWDED | EXTRAS,
    "the crane": CRANE,
    "the dungeon": {"preset": "dungeon"},
    "the museum": {"theme": "museum", "generator": "rooms"},
    "a game from above in the garden": {"game": "teapot", "theme": "garden-blossom"},
}


def scenes_in(lighting):
    scenes = {f"the {game} game": {"game": game, "lighting": lighting} for game in GAMES}
    scenes["a textured model"] = {"lighting": lighting, "model": TEXTURED_MODEL} | CROWDED
    for theme in PLAIN_THEMES:
        look = {"theme": theme, "lighting": lighting}
        scenes[theme] = look | CROWDED
        scenes[f"{theme}, with extras"] = look | CROWDED | EXTRAS
    return scenes | (WORLDS if lighting == "modern" else {})


@pytest.fixture(scope="module")
def report():
    """`report(driver, lighting)` is that of every theme's scenes, drawn in the tree."""
    if os.geteuid() != 0:
        pytest.skip("only root can build and enter the tree of drivers")
    TREE.prepare()
    return functools.cache(lambda name, lighting: probe_in_tree(DRIVERS[name], scenes_in(lighting)))


def assert_ran_on(name, report):
    (renderer,) = report["renderers"]
    assert re.search(DRIVERS[name].renderer, renderer)


@pytest.mark.slow_host
@pytest.mark.parametrize("name", DRIVERS)
def test_every_shader_runs_in_every_theme_with_no_gl_error(report, name):
    flat, modern = report(name, "flat"), report(name, "modern")
    assert_ran_on(name, flat)
    assert_ran_on(name, modern)
    programs = {path.stem for path in assets("shaders").glob("*.vert")}
    assert set(modern["programs"]) == programs - FOR_SOFTWARE
    assert {*flat["features"], *modern["features"]} == set(FEATURES) - FOR_SOFTWARE


@pytest.mark.slow_host
@pytest.mark.parametrize("lighting", ["flat", "modern"])
@pytest.mark.parametrize("name", ["zink", "softpipe"])
def test_those_that_draw_agree_with_llvmpipe(report, name, lighting):
    drawn, wanted = (report(each, lighting)["thumbnails"] for each in (name, "llvmpipe"))
    for scene in wanted:
        assert np.std(wanted[scene]) > 2, scene
        assert np.abs(np.subtract(drawn[scene], wanted[scene])).mean() < 2, scene


def test_zink_survives_the_default_look():
    """Mesa 22.3's crashes if a shader indexes an array of constant bools as it runs."""
    require_file("/usr/share/vulkan/icd.d", "lvp_icd*.json")
    assert_ran_on("zink", probe_here(DRIVERS["zink"], {"the default look": {}}))
