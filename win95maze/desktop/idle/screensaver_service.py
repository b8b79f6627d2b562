"""`org.freedesktop.ScreenSaver` on a bare X11 window manager, where nobody else provides it.

That is the D-Bus service which a browser asks to keep the screen on during a video. We pass each
request on to the X server, as the browser would have had to, so the user's own timers heed it too.
"""

import contextlib
import itertools
import shutil
import threading
from typing import Any

from jeepney import (
    HeaderFields,
    MatchRule,
    MessageType,
    message_bus,
    new_error,
    new_method_return,
)
from jeepney.bus_messages import DBusNameFlags
from jeepney.io.blocking import open_dbus_connection

from win95maze.desktop.display.systems.x11_saver import ServerSaver
from win95maze.desktop.programs import current_desktops

_NAME = "org.freedesktop.ScreenSaver"
_DESKTOPS_WITH_SERVICE = {
    *("budgie", "deepin", "enlightenment", "gnome", "kde", "mate"),
    *("pantheon", "ukui", "unity", "x-cinnamon", "xfce"),
}
"""Desktops whose own service may start after us at login, and must not find its name taken."""


class ScreenSaverService:
    def __init__(self) -> None:
        self._cookies: dict[int, str] = {}
        """Each request's cookie, and the bus name of the program that made it."""
        self._numbers = itertools.count(1)

    @property
    def is_inhibited(self) -> bool:
        return bool(self._cookies)

    def start(self) -> None:
        """Answer on a thread from now on, unless that is another program's job."""
        # light-locker ends, and so never locks, if it finds the name taken.
        if not _DESKTOPS_WITH_SERVICE.isdisjoint(current_desktops()) or shutil.which(
            "light-locker"
        ):
            return
        with contextlib.suppress(KeyError, OSError, RuntimeError, ValueError):  # There is no bus.
            bus = open_dbus_connection("SESSION")
            departures = MatchRule(type="signal", member="NameOwnerChanged")
            departures.add_arg_condition(2, "")
            bus.send(message_bus.AddMatch(departures))
            flags = DBusNameFlags.allow_replacement | DBusNameFlags.do_not_queue
            bus.send(message_bus.RequestName(_NAME, flags))
            if server := ServerSaver.open():
                threading.Thread(target=self._serve, args=(bus, server), daemon=True).start()

    def _serve(self, bus: Any, server: ServerSaver) -> None:
        with contextlib.suppress(ConnectionError):  # The watcher notices that by itself.
            while True:
                message, was_inhibited = bus.receive(), self.is_inhibited
                answer = self._answer(message)
                if self.is_inhibited != was_inhibited:
                    server.suspend(self.is_inhibited)
                if message.header.message_type == MessageType.method_call:
                    bus.send(answer)

    def _answer(self, message: Any) -> Any:
        fields = message.header.fields
        member, sender = fields.get(HeaderFields.member), fields.get(HeaderFields.sender)
        if member == "Inhibit":
            number = next(self._numbers)
            self._cookies[number] = sender
            return new_method_return(message, "u", (number,))
        if member == "UnInhibit":
            self._cookies = {n: who for n, who in self._cookies.items() if (n,) != message.body}
            return new_method_return(message)
        if member == "NameOwnerChanged" and sender == message_bus.bus_name:
            gone = message.body[0]
            self._cookies = {n: who for n, who in self._cookies.items() if who != gone}
        return new_error(message, "org.freedesktop.DBus.Error.UnknownMethod")
