"""The wallpaper's supervisor: a small process that starts the drawing one, and restarts it.

Both run the same command. The supervisor is the one that `uninstall` finds and stops. It loads no
GL, and imports all that it needs at once, because an upgrade may take our files away for a while.
"""

import contextlib
import ctypes
import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from win95maze.base import log
from win95maze.base.backoff import Backoff
from win95maze.base.errors import MachineError, MazeError
from win95maze.base.signals import Interrupts
from win95maze.desktop.display.server import wayland_socket
from win95maze.desktop.display.systems.xlib import Connection
from win95maze.desktop.idle import instance

if TYPE_CHECKING:
    from win95maze.desktop.display.systems.libwayland import Compositor

_CHANNEL = "WIN95MAZE_SUPERVISOR"
"""The variable that gives the drawing process the number of its socket to the supervisor."""
_READY = b"\0"
_MOST_BYTES = 1000
_PR_SET_PDEATHSIG = 1
_SECONDS_TO_END, _LONGEST_WAIT = 10, 60
_MOST_FAILED_STARTS = 20
"""So many in a row take a quarter of an hour. By then we have been removed, not upgraded."""
_INTERRUPTED = 128 + signal.SIGINT
_STOPS = ("SIGTERM", "SIGINT", "SIGHUP")


def run(draw: Callable[[Callable[[], None]], None]) -> None:
    """Supervise this command, or else, as its drawing process, call `draw`.

    `draw` gets a function to call once it has its windows, which ends any other wallpaper.
    """
    if number := os.environ.pop(_CHANNEL, ""):
        with socket.socket(fileno=int(number)) as channel:
            _draw_supervised(draw, channel)
    else:
        with contextlib.closing(Interrupts({signal.SIGTERM: 0, signal.SIGINT: _INTERRUPTED})):
            _supervise()


def _draw_supervised(draw: Callable[[Callable[[], None]], None], channel: socket.socket) -> None:
    def take_over() -> None:
        channel.sendall(_READY)
        channel.recv(len(_READY))

    channel.set_inheritable(False)
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGTERM))
    try:
        draw(take_over)
    except Exception as error:
        cause = str(error) if isinstance(error, MazeError | OSError) else repr(error)
        with contextlib.suppress(OSError):
            channel.sendall(cause.encode(errors="replace")[:_MOST_BYTES])
        raise


def _supervise() -> None:
    backoff, has_display = Backoff(longest=_LONGEST_WAIT), _display_probe()
    has_role, failed_starts = False, 0
    with contextlib.ExitStack() as role:
        while failed_starts < _MOST_FAILED_STARTS:
            failed_starts += 1
            try:
                with contextlib.closing(_DrawingProcess()) as drawer:
                    if drawer.becomes_ready():
                        if not has_role:  # Only now, so that one which can't start ends no other.
                            role.enter_context(instance.single_instance(role=instance.WALLPAPER))
                        has_role, failed_starts = True, 0
                        drawer.resume()
                    status, cause = drawer.wait()
            except OSError as error:  # Even Python may be missing during an upgrade.
                if not has_role:
                    raise
                status, cause = 1, str(error)
            if _was_stopped(status):
                return
            if not has_role:
                if status < 0:
                    raise MachineError(f"the wallpaper died as it started: {cause}")
                sys.exit(status)  # It has said why.
            if not has_display():  # A driver may crash as its display goes, at logout.
                return
            _record(f"the wallpaper died, and is being started again: {cause}")
            backoff.failed()
            while backoff.is_waiting:
                time.sleep(1)
                if not has_display():
                    return
    _record("the wallpaper can't be started again; run win95maze --wallpaper to see why")
    sys.exit(MachineError.status)


class _DrawingProcess:
    """The child that draws, and our socket to it."""

    def __init__(self) -> None:
        self._channel, theirs = socket.socketpair()
        with theirs:
            theirs.set_inheritable(True)
            self._process = subprocess.Popen(
                [sys.executable, *sys.orig_argv[1:]],
                env={**os.environ, _CHANNEL: str(theirs.fileno())},
                close_fds=False,  # An option may name one, as the shell's <(...) does.
            )

    def becomes_ready(self) -> bool:
        """Wait until it has its windows, or has failed."""
        is_ready = self._channel.recv(len(_READY), socket.MSG_PEEK) == _READY
        return is_ready and bool(self._channel.recv(len(_READY)))

    def resume(self) -> None:
        with contextlib.suppress(OSError):  # It has died, as `wait` will say.
            self._channel.sendall(_READY)

    def wait(self) -> tuple[int, str]:
        """Its exit status, which is negative for a signal, and the cause of its end."""
        status, said = self._process.wait(), b""
        self._channel.setblocking(False)
        with contextlib.suppress(OSError):
            said = self._channel.recv(_MOST_BYTES)
        if status < 0:
            return status, f"signal {-status} ({signal.strsignal(-status)})"
        return status, said.decode(errors="replace") or f"exit status {status}"

    def close(self) -> None:
        self._process.terminate()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(_SECONDS_TO_END)
        self._process.kill()
        self._process.wait()
        self._channel.close()


def _was_stopped(status: int) -> bool:
    """Whether it was ended on purpose. SIGKILL may be the kernel's, when memory runs out."""
    return status in (0, _INTERRUPTED, *(-signal.Signals[name] for name in _STOPS))


def _record(message: str) -> None:
    with contextlib.suppress(ImportError):
        log.record(MachineError(message))


def _display_probe() -> Callable[[], bool]:
    """A function that says whether the display server is still there."""
    if wayland_socket():
        from win95maze.desktop.display.systems.libwayland import Compositor

        return lambda: _answers(Compositor.connect())
    return lambda: _answers(Connection.open())


def _answers(server: "Compositor | Connection | None") -> bool:
    if server:
        server.disconnect()
    return server is not None
