"""Mesa forgives some things that other drivers don't, so the reference compiler has a say too."""

import itertools
import re
import subprocess

import pytest

from tests.tools import require
from win95maze.base.folders import assets
from win95maze.render.shaders import FEATURES, source_of

SHAPES = {"surface": range(7), "map": range(3)}
PROGRAMS = sorted(path.stem for path in assets("shaders").glob("*.vert"))


def features_in(file):
    code = re.sub(r"const bool .*|//.*", "", source_of(file))
    return [name for name in FEATURES if re.search(rf"\b{name}\b", code)]


def validate(*arguments):
    require("glslangValidator")
    result = subprocess.run(["glslangValidator", *arguments], capture_output=True, text=True)
    return "" if result.returncode == 0 else result.stdout[-2000:]


def test_every_feature_is_used():
    used = {name for file in assets("shaders").glob("*.[vf]*") for name in features_in(file.name)}
    assert used == set(FEATURES)


@pytest.mark.parametrize("stage", ["vert", "frag"])
@pytest.mark.parametrize("name", PROGRAMS)
def test_every_combination_of_features_is_standard_glsl(name, stage, tmp_path):
    """Each takes the shapes in turn, and the next test has every shape with all and with none."""
    features, shapes = features_in(f"{name}.{stage}"), itertools.cycle(SHAPES.get(name, [0]))
    for number, switches in enumerate(itertools.product((False, True), repeat=len(features))):
        chosen = frozenset(itertools.compress(features, switches))
        source = source_of(f"{name}.{stage}", chosen, next(shapes))
        (tmp_path / f"{number}.{stage}").write_text(source, "ascii")
    assert validate(*tmp_path.iterdir()) == ""


@pytest.mark.parametrize("name", PROGRAMS)
def test_the_two_stages_link(name, tmp_path):
    files = [tmp_path / f"{name}.{stage}" for stage in ("vert", "frag")]
    for chosen, shape in itertools.product(((), FEATURES), SHAPES.get(name, [0])):
        for file in files:
            file.write_text(source_of(file.name, frozenset(chosen), shape), "ascii")
        assert validate("-l", *files) == ""


def test_a_fault_in_a_feature_that_is_off_is_found_among_good_files(tmp_path):
    good = source_of("solid.frag")
    for name, source in {
        "a": good,
        "b": good.replace("vec3 light", "vec2 light"),
        "c": good,
    }.items():
        (tmp_path / f"{name}.frag").write_text(source)
    assert "cannot convert" in validate(*sorted(tmp_path.iterdir()))
