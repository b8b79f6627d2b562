"""Cinnamon's screensaver is only a lock screen, so our idle watcher starts at login."""

from win95maze.install.launcher import autostart
from win95maze.install.places.settings import GSetting
from win95maze.install.plan import Plan, Request, Timer
from win95maze.install.watching import at_login, has_battery, watch_command, watcher_plan

_POWER = "org.cinnamon.settings-daemon.plugins.power"
_WHERE = "System Settings, under Power Management"


def plan(request: Request) -> Plan:
    result = watcher_plan(request, _timers(), "Cinnamon", ["muffin"])
    entry = autostart("cinnamon", watch_command(request, result), OnlyShowIn="X-Cinnamon;")
    return at_login(result, entry)


def _timers() -> list[Timer]:
    delay = GSetting("org.cinnamon.desktop.session", "idle-delay").number()
    timers = [Timer(delay, "Cinnamon's lock screen comes", "System Settings, under Screensaver")]
    supplies = ("ac", "battery") if has_battery() else ("ac",)
    off = {GSetting(_POWER, f"sleep-display-{supply}").number() for supply in supplies}
    timers += [Timer(seconds, "the screen turns off", _WHERE) for seconds in sorted(off)]
    if any(GSetting(_POWER, f"idle-dim-{supply}").number() for supply in supplies):
        timers.append(
            Timer(GSetting(_POWER, "idle-dim-time").number(), "the screen dims", _WHERE, dims=True)
        )
    return [timer for timer in timers if timer.seconds]
