"""Whether an install still works: plan it again, and see what would change."""

import shutil

from win95maze.base.errors import MazeError
from win95maze.install.installer import install
from win95maze.install.plan import Fault
from win95maze.install.record import load_record


def checkup(host: str) -> list[Fault]:
    again = f"run win95maze install --host {host}"
    try:
        record = load_record(host)
        if record is None:
            return []
        plan, steps = install(host, record.python, timeout=None, dry_run=True)
    except MazeError as error:
        return [Fault.of(error)]
    if not shutil.which(record.python):
        return [Fault(f"{record.python}, which ran the screensaver, has gone", again)]
    if not steps:
        return plan.faults
    work = "; ".join(step.describe().partition("\n")[0] for step in steps)
    return [Fault("something has changed since the install", f"{again}, to {work}"), *plan.faults]
