"""Asking a Linux session, over D-Bus, whether it is locked and whether idling is inhibited.

Each desktop has its own services for these. We ask all that are running, and start none.
"""

from win95maze.desktop.idle import battery, mpris
from win95maze.desktop.idle.bus import PROPERTIES, Bus, address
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
_LOGIND = address("org.freedesktop.login1", interface="org.freedesktop.login1.Manager")
_LOGIN = address(
    "org.freedesktop.login1",
    "/org/freedesktop/login1/session/auto",
    "org.freedesktop.login1.Session",
)


class Session:
    """The part of an IdleSource that is the same for every Linux desktop."""

    def __init__(self) -> None:
        self.bus, self.system_bus = Bus("SESSION"), Bus("SYSTEM")

    def inhibited(self) -> bool:
        bus = self.bus
        kde = bus.call(_KDE_POWER, "HasInhibition", "u", (_KDE_SCREEN,))
        gnome = bus.call(_GNOME_SESSION, "IsInhibited", "u", (_GNOME_IDLE,))
        return bool(
            (bus.call(_POWER, "HasInhibit") if kde is None else kde)
            or gnome
            or bus.properties(_GNOME_SESSION).get("InhibitedActions", 0) & _GNOME_IDLE
            or "idle" in self.system_bus.properties(_LOGIND).get("BlockInhibited", "")
            or omarchy.stays_awake()
            # Other desktops, such as COSMIC, can't be asked for their inhibitors.
            or (kde is None and gnome is None and mpris.is_playing_video(bus))
        )

    def locked(self) -> bool:
        return self.reports_locked() or any(map(running, LOCKERS))

    def reports_locked(self) -> bool:
        """Whether logind or the desktop reports a lock screen."""
        return bool(self.system_bus.properties(_LOGIN).get("LockedHint") or self.should_end_maze())

    def should_end_maze(self) -> bool:
        present = self.bus.names()
        screens = (screen for screen in _LOCK_SCREENS if screen.bus_name in present)
        return any(self.bus.call(screen, "GetActive") for screen in screens)

    def is_on_battery(self) -> bool:
        return battery.is_on_battery(self.system_bus)

    def close_overview(self) -> None:
        """Close GNOME's overview, in which the maze would be a thumbnail. That is not input."""
        change = (_GNOME_SHELL.interface, "OverviewActive", ("b", False))
        self.bus.call(_GNOME_SHELL.with_interface(PROPERTIES), "Set", "ssv", change)

    def sleep(self, seconds: float) -> None:
        self.bus.sleep(seconds)

    def close(self) -> None:
        self.bus.close()
        self.system_bus.close()
