"""What any Linux session says over D-Bus: whether it is locked, and whether a video is playing.

Each desktop has its own names for these. We ask all who are there, and start none who are not.
"""

import contextlib
from pathlib import Path

from win95maze.desktop.idle.bus import BUS, PROPERTIES, Bus, address
from win95maze.desktop.idle.timers import omarchy
from win95maze.desktop.programs import LOCKERS, running

_GNOME_IDLE, _KDE_SCREEN = 8, 4
"""Each one's flag for an inhibitor of the screensaver, and not just of sleep."""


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
        present = self.bus.call(BUS, "ListNames") or ()
        screens = (screen for screen in _LOCK_SCREENS if screen.bus_name in present)
        return any(self.bus.call(screen, "GetActive") for screen in screens)

    def is_on_battery(self) -> bool:
        answer = self.system_bus.property(_UPOWER, "OnBattery")
        return is_discharging(_SUPPLIES) if answer is None else bool(answer)

    def make_way(self) -> None:
        """Close GNOME's overview, in which the maze would be a thumbnail. That is not input."""
        change = (_GNOME_SHELL.interface, "OverviewActive", ("b", False))
        self.bus.call(_GNOME_SHELL.with_interface(PROPERTIES), "Set", "ssv", change)

    def sleep(self, seconds: float) -> None:
        self.bus.sleep(seconds)

    def close(self) -> None:
        self.bus.close()
        self.system_bus.close()

    def _plays_film(self) -> bool:
        """Whether a media player says, through MPRIS, that it is playing something of no album."""
        for name in self.bus.call(BUS, "ListNames") or ():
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
