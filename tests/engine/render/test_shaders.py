"""Mesa forgives some things that other drivers don't, so the reference compiler has a say too."""

import itertools
import re
import subprocess

import pytest

from tests.tools import require
from win95maze.base.folders import assets
from win95maze.desktop.display.headless import Headless
from win95maze.engine.render.drawings import Shape
from win95maze.engine.render.materials import Materials
from win95maze.engine.render.shaders import FEATURES, HEADINGS, source_of
from win95maze.engine.theme.look import Look
from win95maze.engine.theme.theme import Theme
from win95maze.media.themes import read_theme

SHAPES = {"surface": range(9), "map": range(3), "sight": [*map(int, Shape)]}
BIT_CASTS = """
vec2 intBitsToFloat(ivec2 bits) { return vec2(bits); }
ivec2 floatBitsToInt(vec2 numbers) { return ivec2(numbers); }
int floatBitsToInt(float number) { return int(number); }
"""
"""The reference compiler has these only from GLSL 1.50, though their extension needs only 1.30."""
PROGRAMS = sorted(path.stem for path in assets("shaders").glob("*.vert"))


@pytest.fixture(scope="module")
def variants():
    """Each program's shapes, with the constants of a plain theme and of a rich one."""
    with Headless((8, 8)) as screen:
        outdoors = Theme(sky=True, verge="dirt", lantern="smiley", flicker=1, lamp=None)
        constants = []
        for theme in Theme(), read_theme("fractal"), outdoors:
            materials = Materials(screen.gl, Look(()), theme, True, False)
            list(materials.load())
            constants.append(materials.constants)
    return {
        name: [
            each | {"SHAPE": shape, "BLENDS": True}
            for shape in SHAPES.get(name, [0])
            for each in constants
        ]
        for name in PROGRAMS
    }


def features_in(file):
    code = re.sub(r"const bool .*|//.*", "", source_of(file))
    return [name for name in FEATURES if re.search(rf"\b{name}\b", code)]


def validate(*arguments, cwd=None):
    require("glslangValidator")
    result = subprocess.run(
        ["glslangValidator", *arguments], cwd=cwd, capture_output=True, text=True
    )
    return "" if result.returncode == 0 else result.stdout[-2000:]


def test_every_feature_is_used():
    used = {name for file in assets("shaders").glob("*.[vf]*") for name in features_in(file.name)}
    assert used == set(FEATURES)


def test_every_array_is_indexed_by_a_constant():
    """Some drivers crash otherwise: see `shapes.glsl`."""
    for file in assets("shaders").iterdir():
        indices = re.findall(r"\[(.*?)\]", re.sub(r"//.*", "", file.read_text("utf-8")))
        assert all(re.fullmatch(r"\d+|[A-Z]+", index) for index in indices), file.name


@pytest.mark.parametrize("stage", ["vert", "frag"])
@pytest.mark.parametrize("name", PROGRAMS)
def test_every_pair_of_features_is_standard_glsl(name, stage, variants, tmp_path):
    """Features are constants, so code that is off is checked too, as the last test here shows."""
    features = features_in(f"{name}.{stage}")
    few = (each for count in range(3) for each in itertools.combinations(features, count))
    for number, (chosen, constants) in enumerate(
        itertools.product([*few, features], variants[name])
    ):
        source = source_of(f"{name}.{stage}", frozenset(chosen), **constants)
        (tmp_path / f"{number}.{stage}").write_text(HEADINGS[330] + source, "ascii")
    assert validate(*(file.name for file in tmp_path.iterdir()), cwd=tmp_path) == ""


@pytest.mark.parametrize("version", HEADINGS)
@pytest.mark.parametrize("name", PROGRAMS)
def test_the_two_stages_link(name, version, variants, tmp_path):
    files = [tmp_path / f"{name}.{stage}" for stage in ("vert", "frag")]
    for chosen, constants in zip(itertools.cycle(((), FEATURES)), variants[name]):
        for file in files:
            source = source_of(file.name, frozenset(chosen), **constants)
            file.write_text(HEADINGS[version] + BIT_CASTS * (version == 140) + source, "ascii")
        assert validate("-l", *files) == ""


def test_a_fault_in_a_feature_that_is_off_is_found_among_good_files(variants, tmp_path):
    good = source_of("quad.frag", **variants["quad"][0])
    bad = good.replace("vec3 paint = min", "vec2 paint = min")
    for name, source in {"a": good, "b": bad, "c": good}.items():
        (tmp_path / f"{name}.frag").write_text(HEADINGS[330] + source)
    assert "cannot convert" in validate(*sorted(tmp_path.iterdir()))
