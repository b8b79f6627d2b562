"""The `win95maze` command. It imports next to nothing until it is ready for Ctrl+C."""

import contextlib
import gc
import os
import sys
from collections.abc import Sequence

_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    # Our matrices are 4×4: a pool of BLAS threads would only cost start-up time and memory.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports make many objects and no garbage; the default would search them dozens of times.
    gc.set_threshold(50_000)
    try:
        from win95maze.base.signals import exit_on_ctrl_c

        with contextlib.closing(exit_on_ctrl_c()):
            from win95maze.commands.start import start

            return start(sys.argv[0], list(sys.argv[1:] if argv is None else argv))
    except KeyboardInterrupt:  # It came before the handler was ready.
        return _INTERRUPTED
