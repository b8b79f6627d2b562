"""A Raspberry Pi's OpenGL 3.1, which Mesa can be held to, draws all that 3.3 does."""

import pytest

from tests.engine.render.test_drivers import CROWDED, EXTRAS, TEXTURED_MODEL, WORLDS
from tests.rigs.drivers import AS_OPENGL_3_1, DRIVERS, Driver, probe_here
from tests.rigs.pictures import wait_for_moving_maze


def test_every_program_draws_the_same_pixels():
    scenes = WORLDS | {"flat": CROWDED | EXTRAS, "textured": CROWDED | {"model": TEXTURED_MODEL}}
    usual = DRIVERS["llvmpipe"]
    older = Driver(usual.renderer, usual.variables | AS_OPENGL_3_1)
    wanted, drawn = (probe_here(driver, scenes) for driver in (usual, older))
    assert drawn["versions"] == [310] != wanted["versions"]
    assert drawn["checksums"] == wanted["checksums"]


@pytest.mark.parametrize("words", [["--fullscreen"], ["--lighting", "modern"]])
def test_it_opens_a_window(xvfb, words):
    xvfb.win95maze(*words, "--resolution", "320x240", env=AS_OPENGL_3_1)
    window = xvfb.window()
    wait_for_moving_maze(lambda: xvfb.screenshot(window))


@pytest.mark.parametrize("words", [[], ["render", "a.png"]])
def test_a_missing_extension_is_named_in_one_line(xvfb, words):
    lacking = AS_OPENGL_3_1 | {"MESA_EXTENSION_OVERRIDE": "-GL_ARB_shader_bit_encoding"}
    [line] = xvfb.win95maze(*words, env=lacking).ends(1).splitlines()
    assert "lacks GL_ARB_shader_bit_encoding" in line
