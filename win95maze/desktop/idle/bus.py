"""A connection to D-Bus."""

import contextlib
import time
from collections import deque
from collections.abc import Iterator
from typing import Any

from jeepney import (
    DBusAddress,
    DBusErrorResponse,
    MatchRule,
    MessageFlag,
    MessageType,
    new_method_call,
    new_method_return,
)
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

from win95maze.desktop.idle.idle_source import SessionEndedError

_ANSWER_SECONDS = 5


def address(name: str, path: str = "", interface: str = "") -> Any:
    """An object whose path and interface are spelt like its owner's name, unless they are given."""
    return DBusAddress(path or "/" + name.replace(".", "/"), name, interface or name)


PROPERTIES = "org.freedesktop.DBus.Properties"
_BUS = address("org.freedesktop.DBus")


class Bus:
    """The `SESSION` bus or the `SYSTEM` bus. Where there is none, every call gives None."""

    def __init__(self, which: str) -> None:
        self._is_session = which == "SESSION"
        self._connection: Any = None
        with contextlib.suppress(KeyError, OSError, RuntimeError, ValueError):
            self._connection = open_dbus_connection(which)
        self.name: str = self._connection.unique_name if self._connection else ""
        self._inbox: deque[Any] = deque(maxlen=16)
        if self._connection:
            self._connection.filter(MatchRule(), queue=self._inbox)

    def call(
        self, where: Any, method: str, *signature_and_body: object, start: bool = False
    ) -> Any:
        """The first value of the answer, or None. With `start`, an absent service is started."""
        if not self._connection:
            return None
        message = new_method_call(where, method, *signature_and_body)
        if not start:
            message.header.flags |= MessageFlag.no_auto_start
        with self._may_close(), contextlib.suppress(DBusErrorResponse, TimeoutError):
            reply = self._connection.send_and_get_reply(message, timeout=_ANSWER_SECONDS)
            return next(iter(unwrap_msg(reply)), None)
        return None

    def properties(self, where: Any) -> dict[str, Any]:
        found = self.call(where.with_interface(PROPERTIES), "GetAll", "s", (where.interface,))
        return {name: found[name][1] for name in found} if isinstance(found, dict) else {}

    def names(self) -> list[str]:
        """The names of the services that are running."""
        return self.call(_BUS, "ListNames") or []

    def owner_of(self, name: str) -> str:
        """The unique name of the program that has this one. It is empty if none has."""
        return str(self.call(_BUS, "GetNameOwner", "s", (name,)) or "")

    def subscribe(self, rule: str) -> None:
        """Have the signals that fit a match rule come to `received`."""
        self.call(_BUS, "AddMatch", "s", (f"type='signal',{rule}",))

    def received(self) -> list[tuple[Any, ...]]:
        """The bodies of the latest signals and calls since the last time. It doesn't wait."""
        bodies = []
        with self._may_close():
            with contextlib.suppress(TimeoutError):
                while self._connection:
                    self._connection.recv_messages(timeout=0)
            while self._inbox:
                message = self._inbox.popleft()
                bodies.append(message.body)
                if message.header.message_type == MessageType.method_call:
                    self._connection.send(new_method_return(message))
        return bodies

    def sleep(self, seconds: float) -> None:
        """Sleep, but notice at once if the bus closes."""
        end = time.monotonic() + seconds
        with self._may_close(), contextlib.suppress(TimeoutError):
            while self._connection:
                self._connection.recv_messages(timeout=max(0, end - time.monotonic()))
        time.sleep(max(0, end - time.monotonic()))

    def close(self) -> None:
        if self._connection:
            self._connection.close()

    @contextlib.contextmanager
    def _may_close(self) -> Iterator[None]:
        try:
            yield
        except ConnectionError:
            if self._is_session:
                raise SessionEndedError("the session has ended") from None
