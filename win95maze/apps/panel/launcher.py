"""Runs win95maze with the settings that are being edited, for the panel's buttons."""

import subprocess
import sys
import tempfile
from pathlib import Path

from msgspec.structs import asdict

from win95maze.base.files import delete_file
from win95maze.desktop.programs import NO_CONSOLE
from win95maze.settings.save import save_settings
from win95maze.settings.schema import Settings


class Launcher:
    """Runs `win95maze ARGUMENT` as a process, which may outlive the panel."""

    def __init__(self, argument: str, *, keeps_night: bool = False) -> None:
        """Without the night, which might show only black, unless it `keeps_night`."""
        self._argument, self._changes = argument, {} if keeps_night else {"night": None}
        self._folder = tempfile.TemporaryDirectory(prefix="win95maze", ignore_cleanup_errors=True)
        self._errors = Path(self._folder.name, "errors")
        self._process: subprocess.Popen[bytes] | None = None

    @property
    def running(self) -> bool:
        return self._process is not None

    def start(self, settings: Settings) -> None:
        config = self._errors.with_name("config.toml")
        delete_file(config)
        save_settings(config, asdict(settings) | self._changes)
        with self._errors.open("wb") as errors:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "win95maze", self._argument, "--config", config],
                cwd=config.anchor,  # As from a menu, so that F12 saves to Pictures.
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=errors,
                creationflags=NO_CONSOLE,
            )

    def poll(self) -> str:
        """The error message, if the process has just failed."""
        if not self._process or (status := self._process.poll()) is None:
            return ""
        self._process = None
        if status <= 0:
            return ""
        return self._errors.read_text(errors="replace").strip()[-600:] or "It could not start."

    def close(self) -> None:
        self._folder.cleanup()
