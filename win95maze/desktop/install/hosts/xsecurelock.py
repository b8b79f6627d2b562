"""XSecureLock: it has no file of its own, and takes its saver from the session's environment."""

import shutil

from win95maze.desktop.install.launcher import launcher, shell_path, x11_profile_changes
from win95maze.desktop.install.plan import Plan, Request, not_installed


def plan(request: Request) -> Plan:
    assignment = f"XSECURELOCK_SAVER={shell_path(request.launcher)}"
    lines = [f"{assignment}; export XSECURELOCK_SAVER"]
    if request.last_timeout:
        lines.append(f"xset s {request.last_timeout}")  # xss-lock goes by the X server's timer.
    return Plan(
        changes=[launcher(request), *x11_profile_changes(lines)],
        try_command=f"{assignment} xsecurelock",
        wait=request.last_timeout,
        faults=[] if shutil.which("xsecurelock") else [not_installed("xsecurelock")],
        notes=["It takes effect at your next login. With your own ~/.xinitrc, source ~/.xprofile."],
    )
