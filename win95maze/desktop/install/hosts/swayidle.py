"""swayidle, where the user runs it already: one more timeout in its config file.

It reads that file as well as the timeouts on its command line.
"""

import re
import shlex
import shutil

from win95maze.desktop.idle.timers import daemons, refuse_omarchys_saver
from win95maze.desktop.install.launcher import daemon_scripts, fullscreen_command, shell_path
from win95maze.desktop.install.plan import (
    NOT_A_LOCK,
    Fault,
    Plan,
    Request,
    block_change,
    not_installed,
)
from win95maze.desktop.programs import running


def plan(request: Request) -> Plan:
    refuse_omarchys_saver()
    daemon = running("swayidle")
    config = daemons.swayidle_config(daemon)
    others = daemons.swayidle()
    timeout = request.timeout_before(others)
    scripts, start, stop = daemon_scripts(request)
    line = shlex.join(["timeout", str(timeout), start, "resume", stop])
    result = Plan(
        changes=[*scripts, block_change(config, [line], daemons.STOCK_SWAYIDLE)],
        try_command=fullscreen_command(request),
        wait=timeout,
        timers=others,
        notes=["It takes effect once swayidle restarts, or you log in again.", NOT_A_LOCK],
    )
    # It looks for its file through the shell's word splitting, so a space in the path hides it.
    hidden = re.search(r"\s", str(config)) is not None
    flag = f" -C {shell_path(config)}" if hidden else ""
    if not shutil.which("swayidle"):
        result.faults.append(not_installed("swayidle"))
    elif daemon and hidden and "-C" not in daemon:
        remedy = f"add this to the command that starts it:{flag}"
        result.faults.append(Fault("swayidle can't find a file with a space in its path", remedy))
    elif not daemon:
        sway = daemons.sway_config()
        if sway.exists() and "swayidle" not in daemons.commands_in(sway):
            result.changes.append(block_change(sway, [f"exec swayidle -w{flag}"]))
        remedy = f"run this now, and see that your desktop runs it at login: swayidle -w{flag} &"
        result.faults.append(Fault("swayidle is not running", remedy))
    return result
