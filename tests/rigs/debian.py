"""Debian 13 in a folder, called a tree, and a machine that runs in the tree of whole desktops.

That tree takes some minutes and 3 GB to build, so trees are kept between runs. All of this needs
root.
"""

import contextlib
import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import platformdirs

from tests.tools import require

ROOT = Path(__file__).parents[2]
_CACHE = platformdirs.user_cache_path()  # Before any test moves the home folder.
PYTHON, WIN95MAZE = "/opt/maze/bin/python", "/opt/maze/bin/win95maze"
USER_ID = 1995
OWN_ENVIRONMENT = dict(os.environ)  # With the user's settings for pip and apt.
_PATH = "/usr/bin:/usr/sbin"
_LIFETIME = 600
"""Seconds after which a machine is killed whole, since a compositor can hang."""
_PACKAGES = {
    "any": "python3-venv python3-dbusmock dbus dbus-x11 procps libglib2.0-bin libgl1 libegl1 "
    "libgl1-mesa-dri libxss1 libxres1 xwayland xterm fonts-dejavu-core adwaita-icon-theme "
    "librsvg2-common dconf-gsettings-backend x11-xserver-utils x11-utils",
    "xfce": "xfce4-session xfwm4 xfdesktop4 xfce4-panel xfce4-settings xfconf xfce4-screensaver",
    "cinnamon": "cinnamon cinnamon-session cinnamon-screensaver nemo",
    "gnome": "gnome-shell gnome-session gnome-session-bin gnome-settings-daemon "
    "gnome-shell-extension-caffeine",
    "kde": "kwin-wayland kwin-x11 plasma-workspace plasma-desktop powerdevil qt6-wayland",
    "labwc": "labwc swayidle swaylock swaybg waybar",
}
# The machine's first process. It runs each command that it is sent, and answers on one line.
_INIT = """
import json, subprocess, sys, tempfile
for line in sys.stdin:
    command, options, wait = json.loads(line)
    with tempfile.TemporaryFile("w+", errors="replace") as output:
        sink = output if wait else sys.stderr
        options |= {"stdin": subprocess.DEVNULL, "stdout": sink, "stderr": sink}
        process = subprocess.Popen(command, **options)
        status = process.wait() if wait else process.pid
        output.seek(0)
        print(json.dumps([status, output.read()]), flush=True)
"""


class Tree:
    """Debian 13 with some `packages`, and some from its `backports`. Spaces separate the names."""

    def __init__(self, name, packages, backports):
        self.path = _CACHE / f"win95maze-{name}"
        self._packages, self._backports = packages, backports

    def prepare(self):
        """Build the tree if need be, and put today's win95maze into it."""
        require("debootstrap", "bwrap")
        if not (self.path / "etc/debian_version").exists():
            command = ["debootstrap", "--variant=minbase", "trixie", self.path]
            subprocess.run(command, env=OWN_ENVIRONMENT, check=True)
        stamp = self.path / "opt/packages"
        if not stamp.exists() or stamp.read_text() != self._packages:
            self._install_packages()
            stamp.write_text(self._packages)
        self._install_win95maze()

    def entered(self, *options):
        """The start of a command that runs in the tree. `options` are for bwrap."""
        empty = ["--proc", "/proc", "--dev", "/dev", "--tmpfs", "/run", "--ro-bind", "/sys", "/sys"]
        empty += ["--perms", "1777", "--tmpfs", "/dev/shm", "--perms", "1777", "--tmpfs", "/tmp"]
        alone = ["--unshare-pid", "--die-with-parent", "--clearenv", "--setenv", "PATH", _PATH]
        return ["bwrap", "--bind", self.path, "/", *empty, *alone, *options]

    def _install_packages(self):
        install = "apt-get -qq install --no-install-recommends"
        self.administer(f"""
            printf '#!/bin/sh\\nexit 101\\n' >/usr/sbin/policy-rc.d; chmod +x /usr/sbin/policy-rc.d
            sed 's/trixie/&-backports/' /etc/apt/sources.list >/etc/apt/sources.list.d/later.list
            apt-get -qq update
            {install} {self._packages}
            {install} --target-release trixie-backports {self._backports}
            if command -v dbus-uuidgen; then dbus-uuidgen --ensure=/etc/machine-id; fi
            id tester || useradd --uid {USER_ID} --create-home --shell /bin/bash tester
            python3 -m venv /opt/maze
        """)

    def _install_win95maze(self):
        project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
        pip, wheels = [sys.executable, "-m", "pip", "--quiet"], self.path / "opt/wheels"
        download = ["download", "--dest", wheels, "--python-version=3.13", "--only-binary=:all:"]
        for words in (
            [*download, *project["dependencies"]],
            ["wheel", "--no-deps", "--wheel-dir", wheels, ROOT],
        ):
            subprocess.run([*pip, *words], env=OWN_ENVIRONMENT, check=True)
        install = f"{PYTHON} -m pip --quiet install --no-index --find-links /opt/wheels"
        self.administer(f"{install} --force-reinstall --no-deps win95maze; {install} win95maze")

    def administer(self, script):
        options = ["--setenv", "DEBIAN_FRONTEND", "noninteractive"]
        for path in ("/etc/resolv.conf", "/etc/hosts"):
            options += ["--ro-bind", path, path]
        subprocess.run([*self.entered(*options), "sh", "-ec", script], check=True)


DESKTOPS = Tree("desktops", " ".join(_PACKAGES.values()), backports="hypridle")
prepare = DESKTOPS.prepare


class Machine:
    """DESKTOPS, booted as far as a desktop needs: a system bus and a screen, and no network."""

    def __init__(self, screen, home):
        """`screen` is an X server of ours, which is `:9` inside. `home` outlives the machine."""
        self.screen = screen
        self.variables = {
            **{"PATH": _PATH, "LANG": "C.UTF-8", "DISPLAY": ":9", "SHELL": "/bin/bash"},
            **{"HOME": "/home/tester", "USER": "tester", "LOGNAME": "tester"},
            "XDG_RUNTIME_DIR": f"/run/user/{USER_ID}",
        }
        os.chown(home, USER_ID, USER_ID)
        options = ["--unshare-net", "--bind", home, "/home/tester"]
        for folder in ("/tmp/.X11-unix", "/tmp/.ICE-unix"):
            options += ["--perms", "1777", "--dir", folder]
        options += ["--bind", f"/tmp/.X11-unix/X{screen.name[1:]}", "/tmp/.X11-unix/X9"]
        deadline = ["timeout", "--signal=KILL", _LIFETIME]
        command = [*deadline, *DESKTOPS.entered(*options), "python3", "-c", _INIT]
        self.init = screen.start(*command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def start(self, *command, as_root=False):
        """Start a program and return its process id."""
        return self._send(command, as_root, wait=False)[0]

    def run(self, *command, as_root=False, check=True):
        """Run a program to its end, and return all that it printed."""
        status, output = self._send(("timeout", "--signal=KILL", 90, *command), as_root, wait=True)
        assert not check or status == 0, (command, output)
        return output.strip()

    def _send(self, command, as_root, wait):
        user = {} if as_root else {"user": USER_ID, "group": USER_ID, "extra_groups": []}
        options = {"env": self.variables, "cwd": "/home/tester", **user}
        with contextlib.suppress(BrokenPipeError):
            request = [[str(word) for word in command], options, wait]
            self.init.stdin.write(json.dumps(request).encode() + b"\n")
            self.init.stdin.flush()
        answer = self.init.stdout.readline()
        assert answer, f"the machine has stopped: {self.init.output[-2000:]}"
        return json.loads(answer)
