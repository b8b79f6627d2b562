"""A suspend as NVIDIA's driver has it: GL's objects lose their contents, and the time of day jumps.

    python -m tests.rigs.suspend ARGUMENT ...

That runs win95maze. SIGUSR1 spoils its objects and its window, and SIGUSR2 moves its time of day.
"""

import ctypes
import signal
import sys
import time

SPOILED = (0, 255, 0)
_HIGHEST_NAME, _MOST_LEVELS = 1000, 16
_RED, _RGBA, _RED_INTEGER, _R8, _UNSIGNED_BYTE = 0x1903, 0x1908, 0x8D94, 0x8229, 0x1401


def spoil_gl_objects():
    """Paint over every texture and zero every buffer that the driver knows in this context."""
    gl = ctypes.CDLL("libGL.so.1")
    gl.glIsTexture.restype = gl.glIsBuffer.restype = ctypes.c_bool
    for name in range(1, _HIGHEST_NAME):
        if gl.glIsBuffer(name):
            gl.glClearNamedBufferData(name, _R8, _RED, _UNSIGNED_BYTE, None)
        if gl.glIsTexture(name):
            for level in range(_MOST_LEVELS):
                for kind in (_RGBA, _RED_INTEGER):
                    gl.glClearTexImage(name, level, kind, _UNSIGNED_BYTE, bytes((*SPOILED, 255)))
    gl.glGetError()  # From the levels and kinds that a texture doesn't have.


def an_hour_on(clock):
    return lambda: clock() + 3600


def _spoil_window(*_):
    from win95maze.desktop.display import gl_window

    spoil_gl_objects()
    gl_window._current.activate().clear(*(part / 255 for part in SPOILED))
    gl_window._current.present()


def _move_time(*_):
    time.time = an_hour_on(time.time)


if __name__ == "__main__":
    from win95maze import cli

    signal.signal(signal.SIGUSR1, _spoil_window)
    signal.signal(signal.SIGUSR2, _move_time)
    sys.exit(cli.main())
