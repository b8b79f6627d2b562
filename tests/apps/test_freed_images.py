"""`--theme random` frees a theme's images at each maze, and glibc must not keep them."""

import platform
import subprocess
import sys

import pytest

SCRIPT = """
import sys, psutil
from win95maze.apps.freed_images import give_back_freed_images

def megabytes_kept():
    before = psutil.Process().memory_info().rss
    pairs = [(b"x" * 2**22, b"x" * 2**18) for _ in range(20)]
    small = [pair[1] for pair in pairs]  # They stay, between the holes that the images leave.
    del pairs
    return (psutil.Process().memory_info().rss - before) / 2**20

bytearray(2**23)  # Once it has freed a block this large, glibc puts smaller ones in its heap.
if sys.argv[1] == "tuned":
    give_back_freed_images()
print(megabytes_kept())
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc is tuned")
def test_freed_images_go_back_to_the_system():
    usual, tuned = (
        float(subprocess.check_output([sys.executable, "-c", SCRIPT, way]))
        for way in ("usual", "tuned")
    )
    assert usual > 60
    assert tuned < 20
