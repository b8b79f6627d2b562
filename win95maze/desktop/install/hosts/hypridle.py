"""hypridle, for Hyprland: two more listeners in `hypridle.conf`.

The one that starts the maze has no `on-resume`: Hyprland counts any window's opening or closing as
activity, and only the maze can tell that from a key. The second ends a maze behind a lock screen.
It has no `ignore_inhibit`, which on an older compositor crashes hypridle, and so ends all locking.
"""

import shutil

from win95maze.desktop.idle.timers import daemons, refuse_omarchys_saver
from win95maze.desktop.install.hosts import hyprland
from win95maze.desktop.install.launcher import daemon_scripts, fullscreen_command
from win95maze.desktop.install.plan import (
    NOT_A_LOCK,
    Fault,
    Plan,
    Request,
    block_change,
    not_installed,
)
from win95maze.desktop.install.text.quoting import hyprlang_command
from win95maze.desktop.programs import running


def plan(request: Request) -> Plan:
    refuse_omarchys_saver()
    others = daemons.hypridle()
    timeout = request.timeout_before(others)
    scripts, start, stop = daemon_scripts(request)
    listeners = [
        "listener {",
        f"    timeout = {timeout}",
        f"    on-timeout = {hyprlang_command(start)}",
        "}",
        "listener {",
        "    timeout = 2",
        "    on-timeout = true",  # Without one, hypridle 0.1.8 never runs `on-resume`.
        f"    on-resume = {hyprlang_command(stop)}",
        "}",
    ]
    result = Plan(
        changes=[
            *scripts,
            block_change(daemons.hypridle_config(), listeners, daemons.STOCK_HYPRIDLE),
        ],
        try_command=fullscreen_command(request),
        wait=timeout,
        timers=others,
        notes=["It takes effect once hypridle restarts, or you log in again.", NOT_A_LOCK],
    )
    if not shutil.which("hypridle"):
        result.faults.append(not_installed("hypridle"))
    elif not running("hypridle"):
        config = hyprland.config_file()
        line = hyprland.at_start(config, "hypridle")
        remedy = f"add this to {config.name} and log in again: {line}"
        result.faults.append(Fault("hypridle is not running", remedy))
    return result
