"""Mesa forgives some things that other drivers don't, so the reference compiler has a say too."""

import itertools
import re
import subprocess

import pytest

from tests.tools import require
from win95maze.base.folders import assets
from win95maze.render.shaders import source_of

STAGES = ("vert", "frag")
_TESTED = re.compile(r"(?:#\s*ifn?def\s+|\bdefined\b\s*\(?\s*)(\w+)")


def features_in(source):
    return set(_TESTED.findall(source))


def test_features_are_found_in_every_kind_of_condition():
    source = "#ifdef A\n# ifndef B\n#if defined(C) && !defined( D )\n#elif defined E\n#define F"
    assert features_in(source) == set("ABCDE")


@pytest.mark.parametrize("name", sorted(path.stem for path in assets("shaders").glob("*.vert")))
def test_every_variant_is_standard_glsl(name, tmp_path):
    require("glslangValidator")
    files = [tmp_path / f"{name}.{stage}" for stage in STAGES]
    features = sorted(set().union(*(features_in(source_of(file.name)) for file in files)))
    for switches in itertools.product((False, True), repeat=len(features)):
        chosen = frozenset(itertools.compress(features, switches))
        for file in files:
            file.write_text(source_of(file.name, chosen), "ascii")
        # A process for each, because the validator links all its files into one program.
        result = subprocess.run(["glslangValidator", "-l", *files], capture_output=True, text=True)
        assert result.returncode == 0, (sorted(chosen), result.stdout)
