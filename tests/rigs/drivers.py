"""Mesa's drivers for real GPUs, run without those GPUs, in a small Debian 13 tree.

A DRM shim stands in for the device. The driver compiles every shader and builds every command as it
would for real, and nothing is drawn. zink and softpipe need no shim, and do draw.
"""

import json
import subprocess
import sys
from typing import NamedTuple

from tests.rigs.debian import PYTHON, ROOT, Tree
from win95maze.desktop.install import packaged

TREE = Tree(
    "drivers",
    "python3-venv libgl1 libegl1 libvulkan1",
    backports="libgl1-mesa-dri libegl-mesa0 libglx-mesa0 mesa-vulkan-drivers mesa-drm-shim",
)
_TESTS = ROOT / "tests"
_SEEING_TESTS = (
    *("--unshare-net", "--setenv", "HOME", "/tmp"),
    *("--ro-bind", _TESTS, "/tmp/tests", "--chdir", "/tmp/tests"),
)
AS_OPENGL_3_1 = {"MESA_GL_VERSION_OVERRIDE": "3.1", "MESA_GLSL_VERSION_OVERRIDE": "140"}


class Driver(NamedTuple):
    renderer: str
    """A pattern for the name that GL reports."""
    variables: dict[str, str]


def _shimmed(driver, shim, **variables):
    library = f"lib{shim}_noop_drm_shim.so"
    return {"LD_PRELOAD": library, "MESA_LOADER_DRIVER_OVERRIDE": driver, **variables}


def _software(driver):
    return {"LIBGL_ALWAYS_SOFTWARE": "1", "GALLIUM_DRIVER": driver}


DRIVERS = {
    "radeonsi": Driver("radeonsi", _shimmed("radeonsi", "amdgpu")),
    "r600": Driver("CEDAR", _shimmed("r600", "radeon", RADEON_GPU_ID="CEDAR")),
    "nouveau": Driver("^NV", _shimmed("nouveau", "nouveau")),
    "asahi": Driver("Apple M1", _shimmed("asahi", "asahi")),
    "freedreno": Driver("FD630", _shimmed("msm", "freedreno", FD_GPU_ID="630")),
    "zink": Driver("^zink.*llvmpipe", _software("zink")),
    "softpipe": Driver("^softpipe", _software("softpipe")),
    "llvmpipe": Driver("^llvmpipe", _software("llvmpipe")),
}
RASPBERRY_PI = Driver("^V3D", _shimmed("v3d", "v3d"))
"""The driver of a Pi 4. Debian builds it only for Arm."""


def probe_in_tree(driver, scenes):
    """What `driver_probe.py` reports of these scenes, on the tree's Mesa."""
    return _report_of([*TREE.entered(*_SEEING_TESTS), *_env(driver), PYTHON], scenes)


def probe_here(driver, scenes):
    """The same, on this machine's own Mesa."""
    return _report_of([*_env(driver), sys.executable], scenes)


def probe_on_arm(tree, driver, scenes):
    """The same, with the arm64 package that an ArmDebian holds."""
    return _report_of([*tree.emulating(driver.variables, *_SEEING_TESTS), packaged.PYTHON], scenes)


def _env(driver):
    return ["env", *(f"{name}={value}" for name, value in driver.variables.items())]


def _report_of(python, scenes):
    command = [*python, "engine/render/driver_probe.py", json.dumps(scenes)]
    result = subprocess.run(command, cwd=_TESTS, capture_output=True, text=True, timeout=1200)
    said = [line for line in result.stderr.splitlines() if not line.startswith("DRM_SHIM")]
    assert result.returncode == 0, "\n".join(said[-20:])
    return json.loads(result.stdout)
