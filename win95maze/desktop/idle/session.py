"""What any Linux session says over D-Bus: whether it is locked, and whether a video is playing.

Each desktop has its own names for these. We ask all who are there, and start none who are not.
"""

import contextlib
import time
from collections import deque
from collections.abc import Iterator
from pathlib import Path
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
from win95maze.desktop.idle.timers import omarchy
from win95maze.desktop.programs import LOCKERS, running

_ANSWER_SECONDS = 5
_GNOME_IDLE, _KDE_SCREEN = 8, 4
"""Each one's flag for an inhibitor of the screensaver, and not just of sleep."""


def address(name: str, path: str = "", interface: str = "") -> Any:
    """An object whose path and interface are spelt like its owner's name, unless they are given."""
    return DBusAddress(path or "/" + name.replace(".", "/"), name, interface or name)


_PROPERTIES = "org.freedesktop.DBus.Properties"
_BUS = address("org.freedesktop.DBus")
_LOCK_SCREENS = (
    *(
        address(f"org.{desktop}.ScreenSaver")
        for desktop in ("freedesktop", "gnome", "cinnamon", "mate", "xfce")
    ),
    address("org.gnome.Shell.ScreenShield", "/org/gnome/ScreenSaver", "org.gnome.ScreenSaver"),
)
_GNOME_SESSION = address("org.gnome.SessionManager")
_GNOME_SHELL = address("org.gnome.Shell")
_KDE_POWER = address("org.kde.Solid.PowerManagement.PolicyAgent")
_POWER = address(
    "org.freedesktop.PowerManagement",
    "/org/freedesktop/PowerManagement/Inhibit",
    "org.freedesktop.PowerManagement.Inhibit",
)
_PLAYERS = "org.mpris.MediaPlayer2"
_UPOWER = address("org.freedesktop.UPower")
_SUPPLIES = Path("/sys/class/power_supply")
_LOGIND = address("org.freedesktop.login1", interface="org.freedesktop.login1.Manager")
_LOGIN = address(
    "org.freedesktop.login1",
    "/org/freedesktop/login1/session/auto",
    "org.freedesktop.login1.Session",
)


class Bus:
    """The session's D-Bus or the system's. Where there is none, nobody answers."""

    def __init__(self, which: str) -> None:
        self._vital = which == "SESSION"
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

    def property(self, where: Any, name: str) -> Any:
        values = self.call(where.with_interface(_PROPERTIES), "GetAll", "s", (where.interface,))
        return values[name][1] if values and name in values else None

    def owner_of(self, name: str) -> str:
        """The unique name of the program that has this one. It is empty if none has."""
        return str(self.call(_BUS, "GetNameOwner", "s", (name,)) or "")

    def subscribe(self, rule: str) -> None:
        """Have the signals that fit a match rule come to `heard`."""
        self.call(_BUS, "AddMatch", "s", (f"type='signal',{rule}",))

    def heard(self) -> list[tuple[Any, ...]]:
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
            if self._vital:
                raise SessionEndedError("the session has ended") from None


class Session:
    """The half of an IdleSource that is the same for every Linux desktop."""

    def __init__(self) -> None:
        self.bus, self.system_bus = Bus("SESSION"), Bus("SYSTEM")

    def inhibited(self) -> bool:
        bus = self.bus
        kde = bus.call(_KDE_POWER, "HasInhibition", "u", (_KDE_SCREEN,))
        gnome = bus.call(_GNOME_SESSION, "IsInhibited", "u", (_GNOME_IDLE,))
        return bool(
            (bus.call(_POWER, "HasInhibit") if kde is None else kde)
            or gnome
            or (bus.property(_GNOME_SESSION, "InhibitedActions") or 0) & _GNOME_IDLE
            or "idle" in (self.system_bus.property(_LOGIND, "BlockInhibited") or "")
            or omarchy.stays_awake()
            # The others, such as COSMIC, tell nobody what they have been asked.
            or (kde is None and gnome is None and self._plays_film())
        )

    def locked(self) -> bool:
        return self.says_locked() or any(map(running, LOCKERS))

    def says_locked(self) -> bool:
        """Whether logind or the desktop reports a lock screen."""
        return bool(self.system_bus.property(_LOGIN, "LockedHint") or self.dismissed())

    def dismissed(self) -> bool:
        present = self.bus.call(_BUS, "ListNames") or ()
        screens = (screen for screen in _LOCK_SCREENS if screen.bus_name in present)
        return any(self.bus.call(screen, "GetActive") for screen in screens)

    def is_on_battery(self) -> bool:
        answer = self.system_bus.property(_UPOWER, "OnBattery")
        return is_discharging(_SUPPLIES) if answer is None else bool(answer)

    def make_way(self) -> None:
        """Close GNOME's overview, in which the maze would be a thumbnail. That is not input."""
        change = (_GNOME_SHELL.interface, "OverviewActive", ("b", False))
        self.bus.call(_GNOME_SHELL.with_interface(_PROPERTIES), "Set", "ssv", change)

    def sleep(self, seconds: float) -> None:
        self.bus.sleep(seconds)

    def close(self) -> None:
        self.bus.close()
        self.system_bus.close()

    def _plays_film(self) -> bool:
        """Whether a media player says, through MPRIS, that it is playing something of no album."""
        for name in self.bus.call(_BUS, "ListNames") or ():
            if name.startswith(f"{_PLAYERS}."):
                player = address(name, "/org/mpris/MediaPlayer2", f"{_PLAYERS}.Player")
                if self.bus.property(player, "PlaybackStatus") == "Playing":
                    track = self.bus.property(player, "Metadata")
                    if not (isinstance(track, dict) and track.get("xesam:album", ("s", ""))[1]):
                        return True
        return False


def is_discharging(supplies: Path) -> bool:
    """The kernel's word, for a system with no UPower. A mouse's battery has the scope `Device`."""
    for supply in supplies.glob("*/uevent"):
        with contextlib.suppress(OSError):
            facts = supply.read_bytes().split()
            is_ours = b"POWER_SUPPLY_SCOPE=Device" not in facts
            if is_ours and b"POWER_SUPPLY_STATUS=Discharging" in facts:
                return True
    return False
