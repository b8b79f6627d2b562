"""Writing a picture or a clip for the panel, in a process of its own that Cancel can end."""

from collections.abc import Generator, Iterable
from concurrent.futures import wait
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PIL import Image

from win95maze.apps.background import in_background
from win95maze.apps.export.encoding import Encoding
from win95maze.apps.export.formats import format_of
from win95maze.apps.export.frames import frames_of
from win95maze.apps.export.job import Job
from win95maze.base import child_process
from win95maze.base.child_process import ChildProcess
from win95maze.base.errors import MachineError, MazeError
from win95maze.base.files import make_folder, replacing
from win95maze.modes.screensaver.screensaver import Screensaver
from win95maze.settings.schema import Settings

_PICTURE_SIZE = (1920, 1080)
_LONGEST_FRAME = 300


class Export:
    """One file that is being written. It appears only once it is whole."""

    def __init__(self, path: Path, settings: Settings, at: float, seconds: float | None) -> None:
        """It begins `at` so many seconds into the walk. A picture has no `seconds`."""
        self.path = path
        self.progress = 0.0
        """From 0 to 1."""
        self._process = ChildProcess("win95maze.apps.panel.exporter", "the exporting process")
        self.job = in_background(partial(self._write, settings, at, seconds))
        """Its result raises MazeError if no file was written."""

    def cancel(self) -> None:
        self._process.close()
        wait([self.job])  # It deletes what was written.

    def _write(self, *request: object) -> None:
        make_folder(self.path.parent)
        with replacing(self.path) as scratch:
            try:
                self._process.start(scratch, *request)
                while isinstance(reply := self._process.receive(_LONGEST_FRAME), float):
                    self.progress = reply
            finally:
                self._process.close()
            if reply:
                raise MachineError(reply)


def main() -> None:
    """Reply with the progress at each frame, and last with an error's message or with None."""
    try:
        _write(*next(child_process.requests()))
    except MazeError as error:
        child_process.reply(str(error))
    except OSError as error:
        child_process.reply(f"can't write the file: {error.strerror}")
    else:
        child_process.reply(None)


def _write(path: Path, settings: Settings, at: float, seconds: float | None) -> None:
    def frames(size: tuple[int, int], times: Iterable[float]) -> Generator[Image.Image]:
        sized = replace(settings, resolution=size)
        yield from frames_of(partial(Screensaver, settings, None), sized, map(report, times))

    def report(time: float) -> float:
        child_process.reply((time - at) / seconds if seconds else 0.5)
        return time

    format = format_of(path)
    encoding = Encoding(format.still_quality, _PICTURE_SIZE)
    if seconds:
        encoding = Encoding(format.clip_quality, format.clip_resolution, format.usual_fps)
    Job(frames, format, at, seconds).write(encoding, path)


if __name__ == "__main__":
    main()
