"""A private D-Bus, and a user for the hosts that refuse to run as root."""

import os
import subprocess

from tests.tools import require


def start_bus(rig, variable="DBUS_SESSION_BUS_ADDRESS"):
    """The services that it starts on demand end with it."""
    require("dbus-daemon")
    command = ("dbus-daemon", "--session", "--nofork", "--print-address")
    daemon = rig.start(*command, stdout=subprocess.PIPE)
    with daemon.stdout:
        rig.variables[variable] = daemon.stdout.readline().decode().strip()
    assert rig.variables[variable], daemon.output
    return daemon


def as_ordinary_user():
    """Words to put before a command. For root, they make it `nobody`.

    That user keeps root's access to files, as the interpreter and the test's home may be closed.
    """
    if os.geteuid() != 0:
        return []
    require("setpriv")
    user = ["--reuid=nobody", "--regid=65534", "--clear-groups"]
    access = ["--inh-caps=+dac_override", "--ambient-caps=+dac_override"]
    return ["setpriv", *user, *access, "--securebits=+no_setuid_fixup"]
