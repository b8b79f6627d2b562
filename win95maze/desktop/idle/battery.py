"""Whether the machine is running on its battery."""

import contextlib
from pathlib import Path

from win95maze.desktop.idle.bus import Bus, address

_UPOWER = address("org.freedesktop.UPower")
_SUPPLIES = Path("/sys/class/power_supply")


def is_on_battery(system_bus: Bus) -> bool:
    answer = system_bus.properties(_UPOWER).get("OnBattery")
    return is_discharging(_SUPPLIES) if answer is None else bool(answer)


def is_discharging(supplies: Path) -> bool:
    """Ask the kernel, where there is no UPower. psutil would count a wireless mouse's battery."""
    for supply in supplies.glob("*/uevent"):
        with contextlib.suppress(OSError):
            facts = supply.read_bytes().split()
            is_ours = b"POWER_SUPPLY_SCOPE=Device" not in facts
            if is_ours and b"POWER_SUPPLY_STATUS=Discharging" in facts:
                return True
    return False
