"""A finger for a Wayland compositor that has a touch screen, but no way to be told of a touch.

It relays one client's connection, and puts a touch among the compositor's events.
"""

import contextlib
import os
import selectors
import socket
import struct
import threading
from pathlib import Path

from tests.rigs.waiting import wait_for

_CREATE_SURFACE, _GET_TOUCH, _DOWN, _FRAME = 0, 2, 0, 3
_HEADER = struct.Struct("IHH")


class Finger:
    display = "finger"
    """For the client's WAYLAND_DISPLAY."""

    def __init__(self, compositor):
        runtime = Path(compositor.variables["XDG_RUNTIME_DIR"])
        self._upstream = runtime / compositor.variables["WAYLAND_DISPLAY"]
        self._listener = socket.create_server(str(runtime / self.display), family=socket.AF_UNIX)
        self._seats, self._touch, self._client = set(), None, None
        self._compositors, self._surface = set(), None
        self._sending = threading.Lock()
        threading.Thread(target=self._relay, daemon=True).start()

    def tap(self):
        wait_for(lambda: self._touch, "the client to listen for touches")
        place = struct.pack("6I", 1, 1, self._surface, 0, 256, 256)
        down = _HEADER.pack(self._touch, _DOWN, 32) + place
        with self._sending:
            self._client.sendall(down + _HEADER.pack(self._touch, _FRAME, 8))

    def _relay(self):
        with self._listener:
            self._client, _ = self._listener.accept()
        with (
            contextlib.suppress(ConnectionError),
            self._client as client,
            socket.socket(socket.AF_UNIX) as server,
            selectors.DefaultSelector() as selector,
        ):
            server.connect(str(self._upstream))
            selector.register(client, selectors.EVENT_READ, server)
            selector.register(server, selectors.EVENT_READ, client)
            while all(self._pass_on(key.fileobj, key.data) for key, _ in selector.select()):
                pass

    def _pass_on(self, source, destination):
        """One whole message, so that a touch can't land in the middle of another."""
        header, files, _, _ = socket.recv_fds(source, _HEADER.size, 64, socket.MSG_WAITALL)
        if not header:
            return False
        sender, opcode, size = _HEADER.unpack(header)
        body = source.recv(size - _HEADER.size, socket.MSG_WAITALL) if size > len(header) else b""
        if source is self._client:
            if b"wl_seat\0" in body:
                self._seats.add(*struct.unpack("I", body[-4:]))
            elif b"wl_compositor\0" in body:
                self._compositors.add(*struct.unpack("I", body[-4:]))
            elif sender in self._compositors and opcode == _CREATE_SURFACE:
                (self._surface,) = struct.unpack("I", body)
            elif sender in self._seats and opcode == _GET_TOUCH:
                (self._touch,) = struct.unpack("I", body)
        with self._sending:
            socket.send_fds(destination, [header + body], files)
        for file in files:
            os.close(file)
        return True
