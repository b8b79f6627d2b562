"""Mesa forgives some things that other drivers don't, so the reference compiler has a say too."""

import itertools
import subprocess

import pytest

from tests.tools import require
from win95maze.base.folders import assets
from win95maze.render.shaders import source_of

LIGHTING = [("", "MODERN"), ("", "TORCH"), ("", "OVERHEAD")]
SWITCHES = {
    "surface": [
        ("", "MODERN", "NEAR", "FAR"),
        ("", "TORCH"),
        ("", "OVERHEAD", "SHADED"),
        ("", "PALETTE"),
    ],
    "card": LIGHTING,
    "solid": LIGHTING,
    "map": [("LINES", "MARKS")],
}


@pytest.mark.parametrize("name", sorted(path.stem for path in assets("shaders").glob("*.vert")))
def test_every_variant_is_standard_glsl(name, tmp_path):
    require("glslangValidator")
    files = [tmp_path / f"{name}.{stage}" for stage in ("vert", "frag")]
    for features in itertools.product(*SWITCHES.get(name, [])):
        for file in files:
            file.write_text(source_of(file.name, frozenset(features) - {""}), "ascii")
        result = subprocess.run(["glslangValidator", "-l", *files], capture_output=True, text=True)
        assert result.returncode == 0, (features, result.stdout)
