"""hypridle, for Hyprland: one more listener in `hypridle.conf`."""

import re
import shutil
from pathlib import Path

from win95maze.base.folders import config_home
from win95maze.install.launcher import fullscreen_trial, start_and_stop
from win95maze.install.places.files import naming, read_text
from win95maze.install.plan import NOT_A_LOCK, Fault, Plan, Request, block_in, not_installed
from win95maze.install.programs import running
from win95maze.install.text.block import without_block
from win95maze.install.text.quoting import hyprlang_command

_STOCK_CONFIG = Path("/etc/xdg/hypr/hypridle.conf")
_TIMEOUT = re.compile(r"^[ \t]*timeout[ \t]*=[ \t]*([0-9]{1,9})\b", re.MULTILINE)


def plan(request: Request) -> Plan:
    config = config_home() / "hypr/hypridle.conf"
    text = read_text(config) or ""
    with naming(config):
        others = map(int, _TIMEOUT.findall(without_block(text)))
    timeout = request.timeout_before(others)
    scripts, start, stop = start_and_stop(request)
    listener = [
        "listener {",
        f"    timeout = {timeout}",
        f"    on-timeout = {hyprlang_command(start)}",
        f"    on-resume = {hyprlang_command(stop)}",
        "}",
    ]
    result = Plan(
        changes=[*scripts, block_in(config, listener, _STOCK_CONFIG)],
        trial=fullscreen_trial(request),
        notes=[
            f"It starts after {timeout} idle seconds, once hypridle restarts or you log in again.",
            NOT_A_LOCK,
        ],
    )
    if not shutil.which("hypridle"):
        result.faults.append(not_installed("hypridle"))
    elif not running("hypridle"):
        remedy = "add this to hyprland.conf and log in again: exec-once = hypridle"
        result.faults.append(Fault("hypridle is not running", remedy))
    return result
