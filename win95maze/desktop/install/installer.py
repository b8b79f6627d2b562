"""Carrying out a plan, all of it or none, and undoing it."""

import contextlib
import os
import sys
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from msgspec.structs import replace

from win95maze.base.errors import MachineError, MazeError
from win95maze.base.files import locked
from win95maze.desktop.config.block import is_only_blocks
from win95maze.desktop.install import menu, packaged, wallpaper
from win95maze.desktop.install.hosts import HOSTS
from win95maze.desktop.install.launcher import launcher
from win95maze.desktop.install.menu import MENU
from win95maze.desktop.install.plan import Fault, Plan, Request
from win95maze.desktop.install.record import Record, Step, load_record, record_path, save_record
from win95maze.desktop.install.resources import File, Setting
from win95maze.desktop.install.resources.files import OwnFile, SharedFile, remove
from win95maze.desktop.install.resources.services import Service
from win95maze.desktop.install.resources.windows import NOT_WINDOWS
from win95maze.desktop.programs import output_of, running

TARGETS = {**HOSTS, wallpaper.WALLPAPER: wallpaper.plan, MENU: menu.plan}
"""All that can be installed, each with the function that plans it."""


def install_lock(dry_run: bool = False) -> contextlib.AbstractContextManager[None]:
    """The lock to hold while installing or uninstalling, from before the records are read.

    The lock is in the home folder, since every folder of ours comes and goes with the install.
    """
    return contextlib.nullcontext() if dry_run else locked(Path.home() / "win95maze-install")


def install_with_menu(
    target: str, python: str, timeout: int | None, dry_run: bool
) -> tuple[Plan, list[Step]]:
    """Install a target, in place of any install that it supersedes, and then the menu entry."""
    was_installed, steps = is_installed(target), list[Step]()
    for older, record in _readable_records().items():
        # If its daemon isn't running, the older install serves another of the user's desktops.
        if target in record.superseded_by and running(older):
            install(target, python, timeout, dry_run=True)  # Any refusal comes before any change.
            steps += uninstall(older, dry_run)[0]
    if not dry_run:
        take_over(python)
    plans, menu_too = {}, {} if python == packaged.PYTHON else {MENU: None}
    try:
        for each, its_timeout in {target: timeout, **menu_too}.items():
            plans[each], taken = install(each, python, its_timeout, dry_run)
            steps += taken
    except BaseException:
        if not was_installed:
            with contextlib.suppress(MazeError, OSError):
                uninstall(target, dry_run)
        raise
    return plans[target], steps


def take_over(python: str) -> None:
    """If this is the Linux packages' Python, have the user's earlier installs run it instead.

    Only their launchers change, so nothing is turned on or off. The package has its own menu entry.
    """
    if python != packaged.PYTHON:
        return
    for target, record in _readable_records().items():
        if target == MENU:
            uninstall(MENU, dry_run=False)
        elif record.python != python:
            script = launcher(Request(target, python))
            steps = (
                replace(step, after=script.value) if step.resource == script.resource else step
                for step in record.steps
            )
            script.resource.write(script.value)
            save_record(target, replace(record, python=python, steps=tuple(steps)))


def install(
    target: str, python: str, timeout: int | None, dry_run: bool
) -> tuple[Plan, list[Step]]:
    """Install a target, all or nothing. Returns the plan, and the steps that it needed."""
    if sys.platform == "win32" and target in HOSTS and target != "windows":
        raise MachineError(f"Windows has no {target}; leave out --host")
    if sys.platform != "win32" and target == "windows" and not dry_run:
        raise MachineError(NOT_WINDOWS)
    earlier = load_record(target)
    request = Request(target, python, timeout, timeout or (earlier.timeout if earlier else None))
    plan = TARGETS[target](request)
    plan.faults += plan.early_timer_faults()
    if is_temporary(python):
        cause = f"{python} is in a temporary folder, and the screensaver will go when that does"
        remedy = "install with scripts/install_screensaver.py, pipx install or uv tool install"
        if target == "windows" and not dry_run:  # Each failed start would show a message box.
            raise MachineError(f"{cause}; {remedy}")
        plan.faults.append(Fault(cause, remedy))

    steps = [Step(change.resource, change.resource.read(), change.value) for change in plan.changes]
    needed = _needed(steps)
    if dry_run:
        return plan, needed
    record = _extended(earlier, request, steps, plan.by_root)
    started: list[Step] = []
    try:
        save_record(target, record)  # First, so that even a killed install can be undone.
        for step in needed:
            started.append(step)
            step.resource.write(step.after)
        if target in HOSTS and isinstance(program := plan.changes[0].resource, OwnFile):
            _try_program(program)
    except BaseException:
        _roll_back(target, started, record, earlier)
        raise
    return plan, needed


def uninstall(target: str, dry_run: bool) -> tuple[list[Step], list[str]]:
    """Undo an install. Returns the steps it took or would take, and what only root can remove."""
    record = load_record(target)
    if record is None:
        return [], []
    found = [(step, step.resource.read()) for step in reversed(record.steps)]
    steps = [Step(step.resource, now, _undone(step, now)) for step, now in found]
    needed = [step for step in steps if step.before != step.after]
    if not dry_run:
        for step in steps:  # A service that was killed may have left its lock file.
            if step in needed or isinstance(step.resource, Service):
                step.resource.write(step.after)
        _forget(target, record)
    return needed, list(filter(os.path.lexists, record.by_root))


def installed_hosts() -> list[str]:
    return list(filter(is_installed, HOSTS))


def is_installed(target: str) -> bool:
    return record_path(target).exists()


def is_temporary(python: str) -> bool:
    """Whether an interpreter lies where the system, `uvx` or `pipx run` will clear it away."""
    folder = Path(python).parent.resolve()
    cached = not {".cache", "cache", "caches"}.isdisjoint(part.lower() for part in folder.parts)
    return folder.is_relative_to(Path(tempfile.gettempdir()).resolve()) or (
        cached and not {"uv", "pipx"}.isdisjoint(folder.parts)
    )


def _needed(steps: Sequence[Step]) -> list[Step]:
    """The steps that change something. A service is restarted after any earlier change."""
    needed: list[Step] = []
    for step in steps:
        if step.before != step.after or (needed and isinstance(step.resource, Service)):
            needed.append(step)
    return needed


def _undone(step: Step, now: str | None) -> str | None:
    """A resource's value with this step undone. What the user has chosen since then stays."""
    if isinstance(step.resource, Service):
        return None
    if now == step.after or isinstance(step.resource, OwnFile):
        return step.before
    if now is None or isinstance(step.resource, Setting):
        return now
    rest = step.resource.without_ours(now, step.before or "", step.after or "")
    # The saver and the wallpaper may share a file that the first of them made.
    we_made_it = step.before is None or is_only_blocks(step.before)
    return None if now and not rest and we_made_it else rest


def _extended(
    earlier: Record | None, request: Request, steps: Sequence[Step], by_root: list[str]
) -> Record:
    """The record after these steps. Its `before` values are from before the first install."""
    known = {step.resource: step for step in earlier.steps} if earlier else {}
    for step in steps:
        # Even with no record, a file may hold lines of ours that came from another machine.
        # And one in our own folder is a leftover, not something to put back.
        leftover = (
            isinstance(step.resource, OwnFile)
            and request.folder in Path(step.resource.path).parents
        )
        unrecorded = None if leftover or isinstance(step.resource, SharedFile) else step.before
        last = known.get(step.resource, Step(step.resource, unrecorded, unrecorded))
        known[step.resource] = Step(step.resource, _undone(last, step.before), step.after)
    files = [Path(step.resource.path) for step in known.values() if isinstance(step.resource, File)]
    return Record(
        python=request.python,
        timeout=request.last_timeout,
        steps=tuple(known.values()),
        folders=_our_folders([record_path(request.target), *files]),
        by_root=tuple(by_root),
        superseded_by=earlier.superseded_by if earlier else (),
    )


def _our_folders(files: Iterable[Path]) -> tuple[str, ...]:
    """The folders above these files that are missing, or that any install made."""
    made = {folder for record in _readable_records().values() for folder in record.folders}
    above = {folder for file in files for folder in file.parents}
    return tuple(sorted(str(one) for one in above if str(one) in made or not one.exists()))


def _readable_records() -> dict[str, Record]:
    records = {}
    for target in TARGETS:
        with contextlib.suppress(MazeError):  # A damaged one must not block the others.
            if record := load_record(target):
                records[target] = record
    return records


def _try_program(program: OwnFile) -> None:
    """Run the launcher once. If it didn't start, the host would show only a black screen."""
    try:
        output_of(program.path, "install", "--help")
    except MachineError as error:
        raise MachineError(
            f"{error}\nInstall from a lasting environment, as scripts/install_screensaver.py does."
        ) from None


def _roll_back(target: str, started: list[Step], record: Record, earlier: Record | None) -> None:
    for step in reversed(started):
        with contextlib.suppress(MazeError, OSError):
            if step.resource.read() != step.before:
                step.resource.write(step.before)
    with contextlib.suppress(MazeError, OSError):
        if earlier:
            save_record(target, earlier)
        else:
            _forget(target, record)


def _forget(target: str, record: Record) -> None:
    remove(record_path(target))
    for folder in sorted(record.folders, reverse=True):
        with contextlib.suppress(OSError):  # It holds other files now.
            Path(folder).rmdir()
