"""IdleSource on GNOME, from Mutter's idle monitor.

Its watches hold off while something inhibits idling, which `GetIdletime` doesn't. They also let us
sleep until one fires.
"""

import collections
import contextlib
from collections.abc import Iterator
from typing import Any

from jeepney import DBusAddress, DBusErrorResponse, HeaderFields, MatchRule, MessageType
from jeepney import message_bus as bus
from jeepney import new_method_call as method_call
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

from win95maze.base.errors import MachineError

_MONITOR = DBusAddress(
    "/org/gnome/Mutter/IdleMonitor/Core",
    "org.gnome.Mutter.IdleMonitor",
    "org.gnome.Mutter.IdleMonitor",
)
_SHIELD = DBusAddress("/org/gnome/ScreenSaver", "org.gnome.ScreenSaver", "org.gnome.ScreenSaver")
_WAIT_SECONDS = 30


class SessionEndedError(MachineError):
    """The bus has closed, as it does at logout."""


class MutterIdle:
    def __init__(self) -> None:
        self._signals: collections.deque[Any] = collections.deque()
        try:
            self._connection = open_dbus_connection("SESSION")
        except (KeyError, OSError, RuntimeError, ValueError):
            raise MachineError("there is no session bus; run this inside GNOME") from None
        if self._call(bus.NameHasOwner(_MONITOR.bus_name)) != (True,):
            self.close()
            raise MachineError("GNOME's idle monitor is not running; run this inside GNOME")
        restarts = MatchRule(type="signal", sender=bus.bus_name, member="NameOwnerChanged")
        restarts.add_arg_condition(0, _MONITOR.bus_name)
        self._call(bus.AddMatch(restarts))
        for source in (_MONITOR, _SHIELD):
            self._call(bus.AddMatch(MatchRule(type="signal", interface=source.interface)))

    def wait_until_idle(self, seconds: int) -> None:
        while True:
            if self._watch("AddIdleWatch", "t", (seconds * 1000,)):
                if self._call(method_call(_SHIELD, "GetActive")) != (True,):
                    return
                self.wait_until_active()  # The lock screen is up, and would hide the maze.

    def wait_until_active(self) -> None:
        """Or until the lock screen comes up."""
        self._watch("AddUserActiveWatch")

    def close(self) -> None:
        self._connection.close()

    def _watch(self, method: str, *arguments: object) -> bool:
        """Wait for a new watch to fire. Give up if the shell restarts or the screen locks."""
        self._signals.clear()
        watch = self._call(method_call(_MONITOR, method, *arguments))
        while True:
            with _bus_may_close():
                message = self._signals.popleft() if self._signals else self._connection.receive()
            member = message.header.fields.get(HeaderFields.member)
            fired = member == "WatchFired" and message.body == watch
            locked = member == "ActiveChanged" and message.body == (True,)
            if fired or locked or member == "NameOwnerChanged":
                if watch and member != "NameOwnerChanged":
                    self._call(method_call(_MONITOR, "RemoveWatch", "u", watch))
                return bool(fired)

    def _call(self, message: Any) -> tuple[object, ...] | None:
        """The answer, or None if nobody gives one. Signals that come meanwhile are kept."""
        signals = MatchRule(type=MessageType.signal)
        with _bus_may_close(), self._connection.filter(signals, queue=self._signals):
            try:
                reply = self._connection.send_and_get_reply(message, timeout=_WAIT_SECONDS)
                return tuple(unwrap_msg(reply))
            except (DBusErrorResponse, TimeoutError):
                return None


@contextlib.contextmanager
def _bus_may_close() -> Iterator[None]:
    try:
        yield
    except ConnectionError:
        raise SessionEndedError("the session has ended") from None
