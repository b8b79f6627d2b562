"""Saving an unfinished game automatically, without ever overwriting another game's save."""

import contextlib
import os
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from win95maze.base.errors import MazeError
from win95maze.base.files import delete_file, locked, make_folder, unused_path, write_atomically
from win95maze.modes.games import saves
from win95maze.modes.games.session import GameSession, KnownFile


class Autosave:
    """One session's autosaves. It overwrites only files that are as this session left them.

    A checkpoint guards against a crash or a power cut. It never overwrites the autosave that the
    game was resumed from, because the player may yet leave without saving.
    """

    def __init__(self, session: GameSession) -> None:
        self._session = session
        self._checkpoint: KnownFile | None = None
        self._writer = ThreadPoolExecutor(1)
        """A slow disk must not hold up a frame."""
        self._writing: Future[None] | None = None

    def checkpoint(self) -> None:
        """Write a checkpoint in the background. A failure is left for `save` to report."""
        data = saves.encode(self._session, with_progress=False)

        def write() -> None:
            with contextlib.suppress(MazeError):
                self._checkpoint = self._write(data, self._checkpoint)

        self._writing = self._writer.submit(write)

    def discard_checkpoint(self) -> None:
        self._wait()
        if checkpoint := self._checkpoint:
            with contextlib.suppress(MazeError, OSError), locked(_lock_name()):
                if checkpoint.is_unchanged():
                    delete_file(checkpoint.path)
        self._checkpoint = None

    def save(self) -> Path:
        """Write the lasting autosave, drop the checkpoint, and return the path."""
        self._wait()
        session = self._session
        kept = session.autosave = self._write(
            saves.encode(session), session.autosave, self._checkpoint
        )
        if self._checkpoint and self._checkpoint.path == kept.path:
            self._checkpoint = None
        self.discard_checkpoint()
        return kept.path

    def _wait(self) -> None:
        if self._writing:
            self._writing.result()

    def _write(self, data: bytes, *ours: KnownFile | None) -> KnownFile:
        """Write over the first of these files that is still ours, or else to a new one."""
        make_folder(saves.saves_folder())
        with locked(_lock_name()):
            unchanged = (file.path for file in ours if file and file.is_unchanged())
            path = next(unchanged, None) or _new_path(self._session.rules.name)
            write_atomically(path, data)
        return KnownFile.of(path, data)


def _new_path(game: str) -> Path:
    plain = saves.saves_folder() / f"{game}-autosave.save"
    return unused_path(plain.parent, plain.stem, plain.suffix) if os.path.lexists(plain) else plain


def _lock_name() -> Path:
    return saves.saves_folder() / "autosaves"
