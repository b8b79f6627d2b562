"""The checks of what is installed, for `doctor` and the control panel."""

import shutil
from collections.abc import Iterator

from msgspec.structs import replace

from win95maze.base.errors import MazeError
from win95maze.desktop.idle import instance
from win95maze.desktop.install.hosts import HOSTS, detect_host
from win95maze.desktop.install.installer import install, installed_hosts, is_installed
from win95maze.desktop.install.menu import MENU
from win95maze.desktop.install.plan import Fault, Plan
from win95maze.desktop.install.record import Step, load_record
from win95maze.desktop.install.resources.services import Service
from win95maze.desktop.install.wallpaper import WALLPAPER

Findings = Iterator[str | Fault]
"""The results of a check: facts as sentences, and faults with their remedies."""


def catch_permission_error(findings: Findings) -> Findings:
    """The findings, ending in a fault if a folder can't be read. Other checks can then go on."""
    try:
        yield from findings
    except PermissionError as error:
        yield Fault(f"can't read {error.filename}", "make the folders above it yours again")


class Checkup:
    """Checks each install by planning it again and seeing what that would change."""

    def __init__(self) -> None:
        self.plans: dict[str, Plan] = {}
        """The plan of each target that has been checked. Planning is too slow to repeat."""

    def about_hosts(self) -> Findings:
        """Check the screensaver's installs and the menu entry."""
        detected, installed = detect_host(), installed_hosts()
        yield f"detected: {detected or 'none'}"
        if not installed:
            yield "not installed; win95maze install makes it your screensaver"
        for host in installed:
            yield f"installed for {host}"
            yield from self._about(host)
        if is_installed(MENU):
            yield "Win95 Maze is in the menu"
            yield from self._about(MENU)
        if detected and installed and detected not in installed and not instance.find():
            cause = f"this desktop's host is {detected}, so the maze may never start here"
            text = "The maze was set up for another desktop, and may never start here. Press Mend."
            yield replace(Fault.mended_by_install(cause, detected), in_panel=text)

    def about_wallpaper(self) -> Findings:
        yield "installed, to start at each login" if is_installed(WALLPAPER) else "off"
        yield from self._about(WALLPAPER)

    def _about(self, target: str) -> Findings:
        try:
            record = load_record(target)
            if record is None:
                return
            if record.hazard:
                yield Fault.mended_by_install(f"this install is UNSAFE: {record.hazard}", target)
            plan, steps = install(target, record.python, timeout=None, dry_run=True)
        except MazeError as error:
            yield Fault(str(error))
            return
        self.plans[target] = plan
        if shutil.which(record.python):
            yield from _drift(target, plan, steps) or _status(plan)
            yield from plan.faults
        else:
            cause = f"{record.python}, which ran the screensaver, has gone"
            yield Fault.mended_by_install(cause, target)


def _drift(target: str, plan: Plan, steps: list[Step]) -> list[Fault]:
    """The faults of an install that needs these steps to match its plan again."""
    faults = []
    if any(isinstance(step.resource, Service) and step.before is None for step in steps):
        so = ", so nothing will start the maze" if target in HOSTS else ""
        faults.append(Fault.mended_by_install(f"{_services(plan)[0]} is not running{so}", target))
        steps = [step for step in steps if not isinstance(step.resource, Service)]
    if steps:
        work = "; ".join(step.describe().partition("\n")[0] for step in steps)
        fault = Fault.mended_by_install("something has changed since the install", target, work)
        text = "Another screen saver was chosen, or a setting has changed. Press Mend."
        faults.append(replace(fault, in_panel=text) if target in HOSTS else fault)
    return faults


def _status(plan: Plan) -> list[str]:
    """What is true of an install that matches its plan."""
    return [*(f"{name} is running" for name in _services(plan)), *plan.schedule(), *plan.status]


def _services(plan: Plan) -> list[str]:
    return [each.resource.name for each in plan.changes if isinstance(each.resource, Service)]
