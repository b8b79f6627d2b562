"""XSecureLock: it has no file of its own, and takes its saver from the session's environment."""

import shutil
from pathlib import Path

from win95maze.install.launcher import in_shell, launcher, launcher_path
from win95maze.install.plan import Plan, Request, block_in, not_installed

_DEBIAN_SESSION = Path("/etc/X11/Xsession.d")  # It reads .xsessionrc in place of .xprofile.


def plan(request: Request) -> Plan:
    assignment = f"XSECURELOCK_SAVER={in_shell(launcher_path(request))}"
    lines = [f"{assignment}; export XSECURELOCK_SAVER"]
    if request.last_timeout:
        lines.append(f"xset s {request.last_timeout}")  # xss-lock goes by the X server's timer.
    files = [".xprofile", ".xsessionrc"] if _DEBIAN_SESSION.is_dir() else [".xprofile"]
    return Plan(
        changes=[launcher(request), *(block_in(Path.home() / name, lines) for name in files)],
        trial=f"{assignment} xsecurelock",
        faults=[] if shutil.which("xsecurelock") else [not_installed("xsecurelock")],
        notes=["It takes effect at your next login. With your own ~/.xinitrc, source ~/.xprofile."],
    )
