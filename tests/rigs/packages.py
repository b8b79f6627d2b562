"""Our Linux packages, and minimal Debian systems to install them on. It needs root."""

import shutil
import subprocess
import sys
from pathlib import Path

from tests.rigs.debian import OWN_ENVIRONMENT, ROOT, Tree
from tests.tools import require

_QEMU = "qemu-aarch64-static"


def built(folder, arch):
    """The .deb for a processor: that in $WIN95MAZE_PACKAGES if it is set, or else a new one."""
    if not (given := OWN_ENVIRONMENT.get("WIN95MAZE_PACKAGES")):
        require("micromamba")
        command = [sys.executable, ROOT / "scripts/build_linux.py", folder, "--arch", arch]
        subprocess.run(command, env=OWN_ENVIRONMENT, check=True)
    [package] = Path(given or folder).glob(f"*_{arch}.deb")
    return package


def install_in(tree, package):
    """Install it as a user would, with apt, which brings what it needs."""
    shutil.copy(package, tree.path / "opt/win95maze.deb")
    tree.administer("apt-get -qq install --reinstall --no-install-recommends /opt/win95maze.deb")


class MinimalDebian(Tree):
    """A Debian release with nothing but apt."""

    def __init__(self, folder, release):
        self.path = folder / release
        _bootstrap(self.path, release, "--variant=apt", "--dpkgopt=force-unsafe-io")
        self.administer("apt-get -qq update")

    def run(self, *command):
        options = "--unshare-net", "--setenv", "HOME", "/root"
        return subprocess.run([*self.entered(*options), *command], capture_output=True, text=True)


class ArmDebian(Tree):
    """Debian 13 for arm64, with a package unpacked in it. Its programs run under qemu-user."""

    def __init__(self, folder, package):
        require(_QEMU)
        self.path = folder / "arm64"
        needs = subprocess.check_output(["dpkg-deb", "--field", package, "Depends"], text=True)
        names = ["base-files", "mesa-drm-shim", *(each.split()[0] for each in needs.split(","))]
        options = "--variant=extract", "--arch=arm64", f"--include={','.join(names)}"
        _bootstrap(self.path, "trixie", *options)
        subprocess.run(["dpkg-deb", "--extract", package, self.path], check=True)

    def emulating(self, variables, *options):
        """The start of a command that runs one of its programs, with these variables."""
        qemu = ["--ro-bind", shutil.which(_QEMU), "/tmp/qemu"]
        settings = (word for each in variables.items() for word in ("-E", "=".join(each)))
        return [*self.entered(*qemu, *options), "/tmp/qemu", *settings]


def _bootstrap(path, release, *options):
    require("mmdebstrap", "bwrap")
    command = ["mmdebstrap", "--quiet", *options, release, path]
    subprocess.run(command, env=OWN_ENVIRONMENT, check=True)
