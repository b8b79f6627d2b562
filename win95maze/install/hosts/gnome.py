"""GNOME has no screensavers, so our idle watcher starts at login."""

from win95maze.install.launcher import autostart
from win95maze.install.places.settings import GSetting
from win95maze.install.plan import Plan, Request, Timer
from win95maze.install.watching import at_login, watch_command, watcher_plan

_WHERE = "Settings, under Power"


def plan(request: Request) -> Plan:
    result = watcher_plan(request, _timers(), "GNOME", ["mutter"])
    return at_login(result, autostart("gnome", watch_command(request, result), OnlyShowIn="GNOME;"))


def _timers() -> list[Timer]:
    delay = GSetting("org.gnome.desktop.session", "idle-delay").number()
    timers = [Timer(delay, "the screen blanks and may lock", _WHERE)]
    if GSetting("org.gnome.settings-daemon.plugins.power", "idle-dim").number():
        timers.append(Timer(delay // 2, "the screen dims", _WHERE, dims=True))
    return [timer for timer in timers if timer.seconds]
