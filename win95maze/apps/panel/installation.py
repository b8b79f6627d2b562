"""Checking and changing the install for the control panel. Both are slow, so they use a thread."""

import contextlib
import shutil
import sys
from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import partial
from pathlib import Path

import msgspec

from win95maze.apps.background import in_background
from win95maze.apps.findings import unknown_keys
from win95maze.base.errors import MachineError, MazeError
from win95maze.desktop.idle.timers.timer import Timer, in_minutes
from win95maze.desktop.install import packaged
from win95maze.desktop.install.checkup import Checkup, catch_permission_error
from win95maze.desktop.install.hosts import detect_host
from win95maze.desktop.install.installer import (
    install_lock,
    install_with_menu,
    installed_hosts,
    is_installed,
    take_over,
    uninstall,
)
from win95maze.desktop.install.plan import Fault
from win95maze.desktop.install.wallpaper import WALLPAPER
from win95maze.desktop.programs import output_of


class InstallStatus(msgspec.Struct):
    """What is installed, and what is wrong with it."""

    faults: list[Fault]
    may_not_start: bool
    """Whether one of the faults may keep the screensaver from starting."""
    is_on: bool = False
    is_wallpaper: bool = False
    wait: int | None = None
    """The idle seconds before it starts, if the host reports them."""
    timers: list[Timer] = []
    """The desktop's own timers, such as the one that locks the screen."""
    schedule: list[str] = []


class Installation:
    """The panel's installs and uninstalls, each of which ends by finding the status again."""

    def __init__(self, config: Path) -> None:
        self.status: InstallStatus | None = None
        """None until it has first been found."""
        self.failure = ""
        """Why the last change was not made."""
        self._config = config
        self._job: Future[tuple[str, InstallStatus]] | None = None
        self._is_changing = False
        self._start(
            partial(take_over, sys.executable) if sys.executable == packaged.PYTHON else None
        )

    @property
    def busy(self) -> bool:
        return self._job is not None

    def poll(self) -> None:
        if self._job and self._job.done():
            (self.failure, self.status), self._job = self._job.result(), None

    def turn_on(self, wait: int | None = None) -> None:
        self._start(lambda: install_with_menu(_host(), sys.executable, wait, dry_run=False))

    def turn_off(self) -> None:
        """Uninstall the screensaver. The wallpaper stays, and so does the menu entry."""
        self._start(lambda: [uninstall(host, dry_run=False) for host in installed_hosts()])

    def set_wallpaper(self, on: bool) -> None:
        if on:
            self._start(lambda: install_with_menu(WALLPAPER, sys.executable, None, dry_run=False))
        else:
            self._start(lambda: uninstall(WALLPAPER, dry_run=False))

    def mend(self, fault: Fault) -> None:
        def as_root() -> None:
            for words in fault.as_root:
                output_of("pkexec", "--disable-internal-agent", *words)

        def reinstall() -> None:
            install_with_menu(fault.install_for, sys.executable, None, dry_run=False)

        self._start(as_root if fault.as_root else reinstall)

    def finish(self) -> None:
        """Wait for any change to finish, since exiting would leave it half made."""
        if self._job and self._is_changing:
            wait([self._job])

    def _start(self, change: Callable[[], object] | None) -> None:
        def job() -> tuple[str, InstallStatus]:
            try:
                if change:
                    with install_lock():
                        change()
            except (MazeError, OSError) as error:
                return str(error), _find_status(self._config)
            return "", _find_status(self._config)

        self._job, self._is_changing = in_background(job), change is not None


def can_mend(fault: Fault) -> bool:
    return bool(fault.install_for or (fault.as_root and shutil.which("pkexec")))


def _host() -> str:
    """The host that the user has chosen before, if any, and otherwise this desktop's."""
    detected, installed = detect_host(), installed_hosts()
    host = installed[0] if installed and detected not in installed else detected
    if host is None:
        raise MachineError("this desktop has no way to start a screensaver")
    return host


def _find_status(config: Path) -> InstallStatus:
    checkup = Checkup()
    # A bad value or a missing file is left out, since the panel shows it at its own control.
    sections = checkup.about_hosts(), unknown_keys(config), checkup.about_wallpaper()
    of_hosts, of_settings, of_wallpaper = (
        [finding for finding in catch_permission_error(findings) if isinstance(finding, Fault)]
        for findings in sections
    )
    status = InstallStatus([*of_hosts, *of_settings, *of_wallpaper], may_not_start=bool(of_hosts))
    with contextlib.suppress(MazeError, OSError):  # It is among the faults.
        status.is_on, status.is_wallpaper = bool(installed_hosts()), is_installed(WALLPAPER)
        if status.is_on and (plan := checkup.plans.get(_host())):
            status.wait, status.timers = plan.wait, plan.timers
            status.schedule = [*plan.schedule(in_minutes), *plan.status, *plan.notes]
    return status
