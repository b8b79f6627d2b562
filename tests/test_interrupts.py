import contextlib
import signal

import pytest

from win95maze.interrupts import Interrupts


@pytest.mark.parametrize("turned_into", [None, TypeError])
def test_a_signal_ends_the_program_whatever_c_code_makes_of_it(turned_into):
    before = signal.getsignal(signal.SIGTERM)
    with pytest.raises(SystemExit, match="7"), contextlib.closing(Interrupts({signal.SIGTERM: 7})):
        with contextlib.suppress(SystemExit):
            signal.raise_signal(signal.SIGTERM)
        if turned_into:
            raise turned_into
    assert signal.getsignal(signal.SIGTERM) == before
