"""The system packages that win95maze needs, and how to get them."""

import ctypes
import importlib.util
import os
import platform
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

# Debian's package for each library that running needs.
LIBRARIES = {
    "libGL.so.1": "libgl1",
    "libEGL.so.1": "libegl1",
    "libX11.so.6": "libx11-6",
    "libXcursor.so.1": "libxcursor1",
    "libXi.so.6": "libxi6",
    "libXinerama.so.1": "libxinerama1",
    "libXrandr.so.2": "libxrandr2",
    "libXRes.so.1": "libxres1",
    "libXss.so.1": "libxss1",
}
FOR_RUNNING = (*LIBRARIES.values(), "libgl1-mesa-dri")
FOR_TESTS = (
    "git",
    "mount",
    "glslang-tools",
    "mesa-vulkan-drivers",
    "conky-std",
    "i3-wm",
    "openbox",
    "x11-utils",
    "x11-xserver-utils",
    "xdotool",
    "xscreensaver",
    "xscreensaver-gl",
    "xscreensaver-gl-extra",
    "xserver-xorg-core",
    "xserver-xorg-video-dummy",
    "xvfb",
    "sway",
    "swayidle",
    "swaylock",
    "grim",
    "wtype",
    "dbus",
    "desktop-file-utils",
    "libglib2.0-bin",
    "fontconfig",
    "fonts-noto-core",
    "fonts-wqy-microhei",
    "libfribidi0",
    "locales",
    "lua5.4",
    "pulseaudio",
    "pulseaudio-utils",
)
# Each program that a build needs, with its package.
FOR_WINDOWS_INSTALLER = {"x86_64-w64-mingw32-gcc": "gcc-mingw-w64-x86-64-win32", "makensis": "nsis"}
FOR_LINUX_PACKAGES = {
    "amd64": {"dpkg-deb": "dpkg", "rpmbuild": "rpm", "x86_64-linux-gnu-strip": "binutils"},
    "arm64": {"dpkg-deb": "dpkg", "aarch64-linux-gnu-g++": "g++-aarch64-linux-gnu"},
}
FOR_SLOW_HOSTS = (
    *FOR_WINDOWS_INSTALLER.values(),
    "appstream",
    "bubblewrap",
    "cage",
    "xwayland",  # Debian 12's cage needs it, and does not say so.
    "dconf-service",
    "debootstrap",
    "libxfconf-0-3",  # xfconf needs it, and doesn't say so.
    "mate-screensaver",
    "mmdebstrap",
    "mutter",
    "qemu-user-static",
    "wine",
    "wine64",
    "xfconf",
    "xsecurelock",
)


def install(extra: tuple[str, ...] = ()) -> None:
    """Install what is missing on Debian and Ubuntu, and elsewhere name it."""
    if sys.platform != "linux":
        return
    if not (shutil.which("apt-get") and shutil.which("dpkg-query")):
        _name_missing(extra)
        return
    missing = [name for name in (*FOR_RUNNING, *_for_python(), *extra) if not _is_installed(name)]
    if not missing:
        return
    apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    if os.geteuid() != 0:
        if not _agrees(f"Install {' '.join(missing)} with sudo?"):
            _say(f"Going on without them. To install: sudo apt-get install {' '.join(missing)}")
            return
        apt.insert(0, "sudo")
    _say(f"Installing {' '.join(missing)}")
    subprocess.run([*apt, "update"], stdout=sys.stderr)  # One dead source needn't stop the install.
    command = [*apt, "install", "-y", "--no-install-recommends", *missing]
    if subprocess.run(command, stdout=sys.stderr).returncode:
        sys.exit(f"Could not install {' '.join(missing)}: see apt's message above.")


def _for_python() -> list[str]:
    """For this very Python, which may not be the system's default one, or apt's at all."""
    python = f"python3.{sys.version_info.minor}"
    needed = [] if importlib.util.find_spec("ensurepip") else [f"{python}-venv"]
    if platform.machine() != "x86_64":  # Some of our dependencies have no wheel there.
        needed += ["g++", "libx11-dev"]
        if not Path(sysconfig.get_path("include"), "Python.h").exists():
            needed.append(f"{python}-dev")
    return needed


def _is_installed(package: str) -> bool:
    query = ["dpkg-query", "--show", "--showformat=${db:Status-Status} ", package]
    return "installed" in subprocess.run(query, capture_output=True, text=True).stdout.split()


def _agrees(question: str) -> bool:
    if not (sys.stdin.isatty() and shutil.which("sudo")):
        return False
    _say(f"{question} [Y/n] ", end="")
    try:
        return input().strip().lower() in ("", "y", "yes")
    except EOFError:
        return False


def _name_missing(extra: tuple[str, ...]) -> None:
    for library, package in LIBRARIES.items():
        try:
            ctypes.CDLL(library)
        except OSError:
            _say(f"Missing: {library}. Install your system's equivalent of Debian's {package}.")
    if extra:
        _say(f"Some tests also need your system's equivalents of: {' '.join(extra)}")


def _say(text: str, end: str = "\n") -> None:
    print(text, end=end, file=sys.stderr, flush=True)
