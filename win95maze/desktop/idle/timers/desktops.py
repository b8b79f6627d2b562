"""The idle timers in the settings of GNOME, Cinnamon, KDE Plasma, Xfce and COSMIC."""

import configparser
import contextlib
import os
import re
import shutil
from pathlib import Path

from win95maze.base.folders import config_home
from win95maze.desktop.config.files import read_text
from win95maze.desktop.config.stores import GSetting, XfconfProperty, has_session_bus
from win95maze.desktop.idle.timers import x11
from win95maze.desktop.idle.timers.timer import Action, Timer, bus_call, command, supplies
from win95maze.desktop.programs import running

XFCE_SAVER, _XFCE_POWER = "xfce4-screensaver", "xfce4-power-manager"
XFCE_DELAY = XfconfProperty(XFCE_SAVER, "/saver/idle-activation/delay", "int")
XFCE_DEFAULT_MINUTES = 5

_GNOME_SAVER = ("org.gnome.ScreenSaver", "/org/gnome/ScreenSaver")
_GNOME_FADE = 10
"""The seconds for which GNOME fades to black, before it blanks or locks."""
_KDE_SAVER = "org.freedesktop.ScreenSaver"
_KDE_DIM_AND_OFF = {"AC": (300, 600), "Battery": (120, 300)}
"""Plasma's default seconds until the screen dims and turns off."""
_COSMIC_TIMER = "cosmic/com.system76.CosmicIdle/v1/screen_off_time"
_COSMIC_DEFAULT, _COSMIC_FADE = "Some(900000)", 5


def gnome() -> list[Timer]:
    """GNOME turns the screen off as soon as it has blanked it."""
    saver, where = "org.gnome.desktop.screensaver", "Settings, under Power"
    delay = GSetting("org.gnome.desktop.session", "idle-delay").number()
    set_active = bus_call(*_GNOME_SAVER, "org.gnome.ScreenSaver.SetActive", "b", (True,))
    actions: tuple[Action, ...] = (Action(set_active, _GNOME_FADE, locks=True),)
    if GSetting(saver, "lock-enabled").number():
        lock = bus_call(*_GNOME_SAVER, "org.gnome.ScreenSaver.Lock")
        after = max(GSetting(saver, "lock-delay").number(), _GNOME_FADE)
        # A later lock is always asked for, since the blank screen before it passes for a lock.
        actions = (Action(lock, after, locks=after == _GNOME_FADE), *actions)
    timers = [Timer(delay, "the screen blanks and may lock", where, actions)]
    if GSetting("org.gnome.settings-daemon.plugins.power", "idle-dim").number():
        timers.append(Timer(delay // 2, "the screen dims", where, dims=True))
    return _enabled(timers)


def cinnamon() -> list[Timer]:
    """Cinnamon's screensaver, once it is up, decides by itself whether and when to lock."""
    power = "org.cinnamon.settings-daemon.plugins.power"
    where = "System Settings, under Power Management"
    delay = GSetting("org.cinnamon.desktop.session", "idle-delay").number()
    start = (Action(command("cinnamon-screensaver-command --activate"), locks=True),)
    timers, dims = [], False
    for on_battery in supplies():
        supply = "battery" if on_battery else "ac"
        off = GSetting(power, f"sleep-display-{supply}").number()
        lock = min(delay, off or delay)  # It never leaves a dark screen without its saver.
        event, place = "Cinnamon's lock screen comes", "System Settings, under Screensaver"
        timers += [
            Timer(lock, event, place if lock == delay else where, start, on_battery=on_battery),
            Timer(off, "the screen turns off", where, (x11.TURN_OFF,), on_battery=on_battery),
        ]
        dims |= bool(GSetting(power, f"idle-dim-{supply}").number())
    if dims:
        seconds = GSetting(power, "idle-dim-time").number()
        timers.append(Timer(seconds, "the screen dims", where, dims=True))
    return _enabled(timers)


def kde() -> list[Timer]:
    return _enabled([_kde_lock(), *(timer for each in supplies() for timer in _kde_power(each))])


def _kde_lock() -> Timer:
    locker = IniFile("kscreenlockerrc")
    minutes = locker.number("Daemon", "Autolock", 1) * locker.number("Daemon", "Timeout", 5)
    lock = bus_call(_KDE_SAVER, "/ScreenSaver", f"{_KDE_SAVER}.Lock")
    # A lock that is asked for has no grace, so ours comes when the grace would end.
    grace = round(locker.number("Daemon", "LockGrace", 5))
    actions = (Action(lock, grace, locks=True),) if locker.number("Daemon", "Lock", 1) else ()
    where = "System Settings, under Screen Locking"
    return Timer(round(60 * minutes), "the screen locks", where, actions)


def _kde_power(on_battery: bool) -> list[Timer]:
    power, plasma_5 = IniFile("powerdevilrc"), IniFile("powermanagementprofilesrc")
    profile = "Battery" if on_battery else "AC"
    # Plasma 5 writes out each timer that is on.
    is_5 = os.environ.get("KDE_SESSION_VERSION") == "5"
    dim, off = (0, 0) if is_5 else _KDE_DIM_AND_OFF[profile]

    def timer(key: str, default: float, event: str, *actions: Action) -> Timer:
        group, where = f"{profile}][Display", "System Settings, under Power Management"
        seconds = power.number(group, f"{key}DisplayIdleTimeoutSec", default)
        seconds *= power.number(group, f"{key}DisplayWhenIdle", 1)
        return Timer(round(seconds), event, where, actions, key == "Dim", on_battery)

    dim_5 = plasma_5.number(f"{profile}][DimDisplay", "idleTime", 1000 * dim) / 1000
    off_5 = plasma_5.number(f"{profile}][DPMSControl", "idleTime", off)
    shortcut = ("org.kde.kglobalaccel.Component.invokeShortcut", "s", ("Turn Off Screen",))
    turn_off = bus_call("org.kde.kglobalaccel", "/component/org_kde_powerdevil", *shortcut)
    return [
        timer("Dim", dim_5, "the screen dims"),
        timer("TurnOff", off_5, "the screen turns off", Action(turn_off)),
    ]


def xfce_saver() -> list[Timer]:
    """The timer of Xfce's own saver, for where the maze is not drawn inside that."""
    if not _has_xfconf():
        return []
    switches = (f"/saver/{name}" for name in ("enabled", "idle-activation/enabled"))
    if any(XfconfProperty(XFCE_SAVER, name, "bool").read() == "false" for name in switches):
        return []
    start = Action(command(f"{XFCE_SAVER}-command --activate"), locks=True)
    seconds = 60 * XFCE_DELAY.number(XFCE_DEFAULT_MINUTES)
    actions = (start,) if running(XFCE_SAVER) else ()
    return [Timer(seconds, "Xfce's own saver starts and may lock", "Screensaver", actions)]


def xfce_power() -> list[Timer]:
    """The power manager's timers that the user has set. Its defaults come after the saver's."""
    timers = []
    for on_battery in supplies() if _has_xfconf() else ():
        supply = "battery" if on_battery else "ac"
        for name, event in (
            (f"blank-on-{supply}", "the screen blanks"),
            (f"dpms-on-{supply}-sleep", "the screen turns off"),
        ):
            minutes = XfconfProperty(_XFCE_POWER, f"/{_XFCE_POWER}/{name}", "int").number(0)
            timers.append(Timer(60 * minutes, event, "Power Manager", on_battery=on_battery))
    return _enabled(timers)


def _has_xfconf() -> bool:
    return bool(shutil.which("xfconf-query")) and has_session_bus()


def cosmic() -> list[Timer]:
    """COSMIC locks whenever it turns the screen off."""
    setting = read_text(config_home() / _COSMIC_TIMER) or _COSMIC_DEFAULT
    lock = Action(command("loginctl lock-session"), _COSMIC_FADE, locks=True)
    return [
        Timer(int(milliseconds) // 1000, "the screen turns off", "Settings, under Power", (lock,))
        for milliseconds in re.findall(r"[0-9]{4,9}", setting)[:1]
    ]


def _enabled(timers: list[Timer]) -> list[Timer]:
    """The timers that are switched on, soonest first."""
    return sorted((timer for timer in timers if timer.seconds > 0), key=lambda timer: timer.seconds)


class IniFile:
    """A settings file of KDE's or LXQt's: the user's own, over the system's of the same name."""

    def __init__(self, name: str) -> None:
        self._keys = configparser.ConfigParser(
            strict=False, interpolation=None, allow_no_value=True
        )
        system = (os.environ.get("XDG_CONFIG_DIRS") or "/etc/xdg").split(":")
        for folder in (*map(Path, reversed(system)), config_home()):
            text = (read_text(folder / name) or "").replace("[$i]", "")
            with contextlib.suppress(configparser.Error):  # It keeps the lines that it could read.
                self._keys.read_string(f"[top]\n{text}")

    def number(self, group: str, key: str, default: float) -> float:
        """A key's value, with 1 for true and 0 for false."""
        text = (self._keys.get(group, key, fallback="") or "").lower()
        if text in self._keys.BOOLEAN_STATES:
            return self._keys.BOOLEAN_STATES[text]
        return float(text) if re.fullmatch(r"-?\d{1,9}(\.\d+)?", text, re.ASCII) else default
