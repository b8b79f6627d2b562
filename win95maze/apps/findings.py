"""The checks of the display, the settings and the log, for `doctor` and the control panel."""

import contextlib
import difflib
import os
from pathlib import Path

from win95maze.base import log
from win95maze.base.errors import BadInputError, MachineError, MazeError
from win95maze.base.folders import config_file, log_file
from win95maze.base.log import warn
from win95maze.base.toml_file import read_toml
from win95maze.desktop.display.display import is_software
from win95maze.desktop.install.checkup import Findings
from win95maze.desktop.install.plan import Fault
from win95maze.settings.load import combine, file_values
from win95maze.settings.schema import OPTIONS, Settings, option_name, spell

_COUNTING_SECONDS = 15

SOFTWARE_NOTE = (
    "The maze is drawn by the CPU. If you have a graphics card, its driver would run cooler."
)


def about_display() -> Findings:
    try:
        from win95maze.desktop.display.desktop import desktop_info

        found = desktop_info()
    except MachineError as error:
        yield Fault(str(error))
        yield from _without_display()
        return
    yield f"{found.system}, OpenGL {found.gl_version} on {found.gl_renderer}"
    if is_software(found.gl_renderer):
        yield SOFTWARE_NOTE
    for name, area, _ in found.monitors:
        yield f"monitor {name}: {area.width}x{area.height} at {area.x},{area.y}"


def _without_display() -> Findings:
    from win95maze.desktop.display.headless import Headless

    try:
        with Headless((16, 16)) as screen:
            version, renderer = screen.gl.info["GL_VERSION"], screen.gl.info["GL_RENDERER"]
        yield f"win95maze render still works, with OpenGL {version} on {renderer}"
    except MachineError as error:
        yield Fault(str(error))


def about_settings(
    named: Path | None, flags: dict[str, object], count_photos: bool = False
) -> Findings:
    path, errors = named or config_file(), list[BadInputError]()
    values = file_values(named, errors.append)
    yield str(path) if os.path.lexists(path) else f"{path} does not exist, so the defaults apply"
    for name, value in values.items():
        yield f"{name} = {spell(value)}"
    for error in errors:
        yield Fault(str(error), "correct the file; until then the screensaver uses the default")
    yield from unknown_keys(path)
    settings = combine(values, flags)
    yield from _missing_files(settings)
    if settings.pictures and count_photos:
        yield from _photos(settings)


def unknown_keys(path: Path) -> Findings:
    try:
        table = read_toml(path)
    except BadInputError:  # Already reported, unless there is just no file.
        return
    for key, value in table.items():
        if option_name(key) in OPTIONS:
            continue
        if isinstance(value, dict):
            remedy = f"remove the [{key:.60}] line: options go at the top level"
        elif close := difflib.get_close_matches(option_name(key[:60]), OPTIONS, n=1):
            remedy = f"write {close[0]}, if you meant that"
        else:
            remedy = "remove it; win95maze help options lists the options"
        yield Fault(f"{key!r:.60} is not an option, and is ignored", remedy)


def _missing_files(settings: Settings) -> Findings:
    """Faults in the files that the settings name, found by opening them as the saver would."""
    from win95maze.media.look import load_look
    from win95maze.modes.screensaver.mazes import Mazes

    errors: list[MazeError] = []
    try:
        if settings.maze != "-":
            warn(*Mazes(settings, 0, errors.append).warnings)
        load_look(settings, errors.append).close()
    except MazeError as error:  # Even the fallback is missing.
        yield Fault(str(error), "install win95maze again")
    for missing in errors:
        yield Fault(str(missing), "put the file back, or choose another in win95maze settings")


def _photos(settings: Settings) -> Findings:
    from win95maze.media.photos.loader import PhotoCounter

    with contextlib.closing(PhotoCounter(settings.pictures or (), settings.exclude)) as counter:
        count = counter.count(_COUNTING_SECONDS)
    yield count.briefly()
    yield from (f"skipped: {reason}" for reason in count.reasons())
    if not count.finished:
        yield f"there may be more: a folder was still being read after {_COUNTING_SECONDS} seconds"
    elif count.unopened:
        yield f"{count.unopened:,} of the photos were not opened, so some may prove unreadable"


def about_log() -> Findings:
    lines = log.recent()
    yield f"{log_file()}, oldest first:" if lines else "empty: the screensaver has met no faults"
    yield from lines
