"""The plan that is shared by the hosts whose desktop starts no saver, so that our watcher must."""

import contextlib
from collections.abc import Sequence

from win95maze.desktop.idle.idle_source import AbsentError
from win95maze.desktop.idle.sources import open_source
from win95maze.desktop.idle.timers.timer import Timer
from win95maze.desktop.install.launcher import (
    autostart,
    fullscreen_trial,
    in_shell,
    launcher,
    launcher_path,
)
from win95maze.desktop.install.plan import NOT_A_LOCK, Change, Fault, Plan, Request
from win95maze.desktop.install.resources.services import Watcher
from win95maze.desktop.programs import current_desktops

_OWN_HOSTS = ("GNOME", "KDE", "MATE", "XFCE", "X-Cinnamon")
"""The desktops that have a host of their own."""


def watcher_plan(
    request: Request, timers: list[Timer], desktop: str, sources: Sequence[str]
) -> Plan:
    """Start the watcher now, if one of its `sources` is running. `at_login` adds the rest."""
    wait = request.timeout_before(timers)
    plan = Plan(
        changes=[launcher(request)],
        trial=fullscreen_trial(request),
        wait=wait,
        timers=timers,
        notes=[NOT_A_LOCK],
    )
    try:
        with contextlib.closing(open_source(sources)) as source:
            if source.inhibited():
                plan.status.append("Just now a program, such as a video player, is holding it off.")
    except AbsentError:
        plan.faults.append(Fault(f"{desktop} is not running here", f"log in to {desktop}"))
    else:
        plan.changes.append(Change(Watcher(str(launcher_path(request))), str(wait)))
    return plan


def at_login(plan: Plan, *changes: Change) -> Plan:
    """Add changes to a plan before its watcher starts, so that it restarts when they change."""
    plan.changes[1:1] = changes
    return plan


def watch_command(request: Request, plan: Plan) -> list[object]:
    return [launcher_path(request), "watch", "--timeout", plan.wait]


def watch_line(request: Request, plan: Plan) -> str:
    """The same, for a shell."""
    return f"{in_shell(launcher_path(request))} watch --timeout {plan.wait}"


def catch_all_autostart(request: Request, plan: Plan) -> Change:
    """An autostart entry for this desktop, and for any other that has no host of its own."""
    others = (f"{name};" for name in _OWN_HOSTS if name.lower() not in current_desktops())
    return autostart(request.target, watch_command(request, plan), NotShowIn="".join(others))
