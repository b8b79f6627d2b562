"""XSecureLock: it has no file of its own, and takes its saver from the session's environment."""

import shutil

from win95maze.desktop.install.launcher import in_shell, in_x11_profile, launcher, launcher_path
from win95maze.desktop.install.plan import Plan, Request, not_installed


def plan(request: Request) -> Plan:
    assignment = f"XSECURELOCK_SAVER={in_shell(launcher_path(request))}"
    lines = [f"{assignment}; export XSECURELOCK_SAVER"]
    if request.last_timeout:
        lines.append(f"xset s {request.last_timeout}")  # xss-lock goes by the X server's timer.
    return Plan(
        changes=[launcher(request), *in_x11_profile(lines)],
        trial=f"{assignment} xsecurelock",
        wait=request.last_timeout,
        faults=[] if shutil.which("xsecurelock") else [not_installed("xsecurelock")],
        notes=["It takes effect at your next login. With your own ~/.xinitrc, source ~/.xprofile."],
    )
