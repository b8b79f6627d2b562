"""The checks of what is installed, for `doctor` and the control panel."""

import shutil
from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from win95maze.base.errors import MazeError
from win95maze.desktop.idle import instance
from win95maze.desktop.install.hosts import HOSTS, detect_host
from win95maze.desktop.install.hosts.menu import MENU
from win95maze.desktop.install.installer import install, installed_hosts, is_installed
from win95maze.desktop.install.plan import Fault, Plan
from win95maze.desktop.install.record import load_record
from win95maze.desktop.install.resources import Service

Findings = Iterator[str | Fault]
"""The results of a check: facts as sentences, and faults with their remedies."""


def catch_permission_error(findings: Findings) -> Findings:
    """The findings, ending in a fault if a folder can't be read. Other checks can then go on."""
    try:
        yield from findings
    except PermissionError as error:
        yield Fault(f"can't read {error.filename}", "make the folders above it yours again")


def about_hosts(plans: dict[str, Plan] | None = None) -> Findings:
    """Check the screensaver's installs and the menu entry. For `plans`, see `checkup`."""
    detected = detect_host()
    yield f"detected: {detected or 'none'}"
    installed = installed_hosts()
    if not installed:
        yield "not installed; win95maze install makes it your screensaver"
    for host in installed:
        yield f"installed for {host}"
        yield from checkup(host, plans)
    if is_installed(MENU):
        yield "Win95 Maze is in the menu"
        yield from checkup(MENU)
    if detected and installed and detected not in installed and not instance.find():
        cause = f"this desktop's host is {detected}, so the maze may never start here"
        plainly = "The maze was set up for another desktop, and may never start here. Press Mend."
        yield replace(Fault.until_installed(cause, detected), in_panel=plainly)


def checkup(host: str, plans: dict[str, Plan] | None = None) -> list[str | Fault]:
    """Check one install, by planning it again and seeing what that would change.

    Planning is slow, so a caller that wants the plan too may give `plans`, to have it put there.
    """
    again = partial(Fault.until_installed, host=host)
    try:
        record = load_record(host)
        if record is None:
            return []
        plan, steps = install(host, record.python, timeout=None, dry_run=True)
    except MazeError as error:
        return [Fault(str(error))]
    if plans is not None:
        plans[host] = plan
    if not shutil.which(record.python):
        return [again(f"{record.python}, which ran the screensaver, has gone")]
    faults = [again(f"this install is UNSAFE: {record.hazard}")] if record.hazard else []
    services = [each.resource.name for each in plan.changes if isinstance(each.resource, Service)]
    if any(isinstance(step.resource, Service) and step.before is None for step in steps):
        so = ", so nothing will start the maze" if HOSTS[host].is_saver else ""
        faults.append(again(f"{services[0]} is not running{so}"))
        steps = [step for step in steps if not isinstance(step.resource, Service)]
    if steps:
        work = "; ".join(step.describe().partition("\n")[0] for step in steps)
        fault = again("something has changed since the install", work=work)
        plainly = "Another screen saver was chosen, or a setting has changed. Press Mend."
        faults.append(replace(fault, in_panel=plainly) if HOSTS[host].is_saver else fault)
    # The schedule is that of the plan, and so is not true until the plan has been carried out.
    if faults:
        return [*faults, *plan.faults]
    state = [f"{service} is running" for service in services]
    return [*state, *plan.schedule(), *plan.status, *plan.faults]
