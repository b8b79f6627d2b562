"""Whether the maze is the screensaver now, and changing that. All of it is slow, so on a thread."""

import contextlib
import shutil
import sys
from collections.abc import Callable
from concurrent.futures import Future, wait
from pathlib import Path

import msgspec

from win95maze.apps.background import in_background
from win95maze.apps.findings import about_settings
from win95maze.base.errors import MachineError, MazeError
from win95maze.desktop.idle.timers.timer import Timer, in_minutes
from win95maze.desktop.install.checkup import about_hosts, catch_permission_error, checkup
from win95maze.desktop.install.hosts import detect_host
from win95maze.desktop.install.hosts.wallpaper import WALLPAPER
from win95maze.desktop.install.installer import (
    install_lock,
    install_with_menu,
    installed_hosts,
    is_installed,
    uninstall,
)
from win95maze.desktop.install.plan import Fault, Plan
from win95maze.desktop.programs import output_of


class Standing(msgspec.Struct):
    """How things stand with the screensaver."""

    faults: list[Fault]
    is_hindered: bool
    """One of the faults may keep it from starting."""
    is_on: bool = False
    is_wallpaper: bool = False
    wait: int | None = None
    """In seconds, if the host lets us know it."""
    timers: list[Timer] = []
    """The desktop's own."""
    schedule: list[str] = []


class Installation:
    def __init__(self, config: Path | None) -> None:
        self.standing: Standing | None = None
        """None until it has first been found."""
        self.failure = ""
        """Why the last change was not made."""
        self._config = config
        self._job: Future[tuple[str, Standing]] | None = None
        self._is_changing = False
        self._start(None)

    @property
    def busy(self) -> bool:
        return self._job is not None

    def poll(self) -> None:
        if self._job and self._job.done():
            (self.failure, self.standing), self._job = self._job.result(), None

    def turn_on(self, wait: int | None = None) -> None:
        self._start(lambda: install_with_menu(_host(), sys.executable, wait, dry_run=False))

    def turn_off(self) -> None:
        """The wallpaper has its own box. The menu entry stays, as the way back here."""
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

        def again() -> None:
            install_with_menu(fault.install_for, sys.executable, None, dry_run=False)

        self._start(as_root if fault.as_root else again)

    def finish(self) -> None:
        """Wait for any change, which the program's end would leave half made."""
        if self._job and self._is_changing:
            wait([self._job])

    def _start(self, change: Callable[[], object] | None) -> None:
        def job() -> tuple[str, Standing]:
            try:
                if change:
                    with install_lock():
                        change()
            except (MazeError, OSError) as error:
                return str(error), _standing(self._config)
            return "", _standing(self._config)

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


def _standing(config: Path | None) -> Standing:
    plans: dict[str, Plan] = {}
    obstacles, others = (
        [finding for finding in catch_permission_error(findings) if isinstance(finding, Fault)]
        for findings in (about_hosts(plans), about_settings(config, {}))
    )
    standing = Standing(faults=obstacles + others, is_hindered=bool(obstacles))
    with contextlib.suppress(MazeError, OSError):  # It is among the faults.
        standing.is_on, standing.is_wallpaper = bool(installed_hosts()), is_installed(WALLPAPER)
        standing.faults += [each for each in checkup(WALLPAPER) if isinstance(each, Fault)]
        if standing.is_on and (plan := plans.get(_host())):
            standing.wait, standing.timers = plan.wait, plan.timers
            standing.schedule = [*plan.schedule(in_minutes), *plan.status, *plan.notes]
    standing.faults = list(dict.fromkeys(standing.faults))  # Several installs may share one.
    return standing
