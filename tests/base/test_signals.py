import contextlib
import signal
import subprocess
import sys
import time

import pytest

from win95maze.base.signals import Interrupts


@pytest.mark.parametrize("turned_into", [None, TypeError])
def test_a_signal_ends_the_program_whatever_c_code_makes_of_it(turned_into):
    before = signal.getsignal(signal.SIGTERM)
    with pytest.raises(SystemExit, match="7"), contextlib.closing(Interrupts({signal.SIGTERM: 7})):
        with contextlib.suppress(SystemExit):
            signal.raise_signal(signal.SIGTERM)
        if turned_into:
            raise turned_into
    assert signal.getsignal(signal.SIGTERM) == before


def test_a_signal_in_a_finaliser_is_not_lost():
    class Doomed:
        def __del__(self):
            signal.raise_signal(signal.SIGTERM)

    with pytest.raises(SystemExit, match="7"), contextlib.closing(Interrupts({signal.SIGTERM: 7})):
        naps = 0
        Doomed()
        while (naps := naps + 1) < 1000:
            time.sleep(0.01)
    assert naps < 1000


_SIGNAL_WHILE_COMPILING = """
import signal, sys, time
from win95maze.desktop.display.headless import Headless
from win95maze.base.signals import Interrupts
from win95maze.engine.render.shaders import Shader

def on_call(frame, event, argument):
    if frame.f_code.co_name == "make_uniform":
        sys.setprofile(None)
        signal.raise_signal(signal.SIGTERM)

gl = Headless((8, 8)).gl
Interrupts({signal.SIGTERM: 7})
sys.setprofile(on_call)
Shader(gl, "stretch", BLENDS=False)
for nap in range(1000):
    time.sleep(0.01)
"""


def test_a_signal_while_a_shader_is_compiled_is_no_crash():
    assert subprocess.run([sys.executable, "-c", _SIGNAL_WHILE_COMPILING]).returncode == 7
