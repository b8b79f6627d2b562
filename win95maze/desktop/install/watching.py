"""Plans that run our idle watcher, for desktops that start no screensaver themselves."""

import contextlib
from collections.abc import Sequence

from win95maze.desktop.idle.idle_source import NoDesktopError
from win95maze.desktop.idle.sources import open_source
from win95maze.desktop.idle.timers.timer import Timer
from win95maze.desktop.install.launcher import autostart, fullscreen_command, launcher, shell_path
from win95maze.desktop.install.plan import NOT_A_LOCK, Change, Fault, Plan, Request
from win95maze.desktop.install.resources.services import Watcher
from win95maze.desktop.programs import current_desktops

_OWN_HOSTS = ("GNOME", "KDE", "MATE", "XFCE", "X-Cinnamon")
"""The desktops that have a host of their own."""


def watcher_plan(
    request: Request, timers: list[Timer], desktop: str, sources: Sequence[str]
) -> Plan:
    """A plan that starts the watcher now, if one of the idle `sources` is running."""
    wait = request.timeout_before(timers)
    plan = Plan(
        changes=[launcher(request)],
        try_command=fullscreen_command(request),
        wait=wait,
        timers=timers,
        notes=[NOT_A_LOCK],
    )
    try:
        with contextlib.closing(open_source(sources)) as source:
            if source.inhibited():
                plan.status.append("Just now a program, such as a video player, is holding it off.")
    except NoDesktopError:
        plan.faults.append(Fault(f"{desktop} is not running here", f"log in to {desktop}"))
    else:
        plan.changes.append(Change(Watcher(str(request.launcher)), str(wait)))
    return plan


def add_before_start(plan: Plan, *changes: Change) -> Plan:
    """Add changes to a plan before its watcher starts, so that it restarts when they change."""
    plan.changes[1:1] = changes
    return plan


def with_autostart(request: Request, plan: Plan, **keys: str) -> Plan:
    """Add the watcher's autostart entry. `keys` say which desktops are to run it.

    By default they are this one, and any other that has no host of its own.
    """
    others = "".join(f"{name};" for name in _OWN_HOSTS if name.lower() not in current_desktops())
    command = [request.launcher, "watch", "--timeout", plan.wait]
    entry = autostart(request.target, command, **(keys or {"NotShowIn": others}))
    return add_before_start(plan, entry)


def watch_line(request: Request, plan: Plan) -> str:
    """The shell command that starts the watcher."""
    return f"{shell_path(request.launcher)} watch --timeout {plan.wait}"
