"""Files as resources. An OwnFile is ours, and a SharedFile is the user's, with our lines."""

import difflib
import os
import stat
from pathlib import Path
from typing import Literal

import msgspec

from win95maze.base.errors import MachineError
from win95maze.base.files import delete_file, make_folder, replacing
from win95maze.desktop.config.block import without_block
from win95maze.desktop.config.files import errors_naming, read_text
from win95maze.desktop.install.text.xscreensaver import without_entry

_MOST_LINES = 20
_IN_USE = 32  # Windows' ERROR_SHARING_VIOLATION.


class OwnFile(msgspec.Struct, frozen=True, tag="own-file"):
    path: str
    executable: bool = False

    def read(self) -> str | None:
        return read_text(Path(self.path))

    def write(self, value: str | None) -> None:
        _write_text(Path(self.path), value, self.executable)

    def describe(self, old: str | None, new: str | None) -> str:
        return f"{_verb(old, new)} {self.path}"


class SharedFile(msgspec.Struct, frozen=True, tag="shared-file"):
    path: str
    syntax: Literal["block", "wallpaper", "xscreensaver"] = "block"

    def read(self) -> str | None:
        return read_text(Path(self.path))

    def write(self, value: str | None) -> None:
        _write_text(Path(self.path), value, executable=False)

    def describe(self, old: str | None, new: str | None) -> str:
        difference = difflib.unified_diff((old or "").splitlines(), (new or "").splitlines(), n=0)
        lines = [f"    {line[0]} {line[1:]}" for line in list(difference)[2:] if line[0] != "@"]
        if len(lines) > _MOST_LINES:  # A new file may begin as a copy of the system's.
            lines[:-_MOST_LINES] = [f"    ({len(lines) - _MOST_LINES} more lines before these)"]
        return "\n".join([f"{_verb(old, new)} {self.path}", *lines])

    def without_ours(self, text: str, before: str, after: str) -> str:
        """Take out what the install that turned `before` into `after` put in."""
        with errors_naming(self.path):
            if self.syntax == "xscreensaver":
                return without_entry(text, before, after)
            return without_block(text, self.syntax)


def remove(path: Path) -> None:
    try:
        delete_file(path)
    except OSError as error:
        # The .scr may be showing the panel. It is no longer selected, so it can stay.
        if path.suffix != ".scr" or getattr(error, "winerror", None) != _IN_USE:
            raise MachineError(f"can't remove {path}: {error.strerror}") from None


def _write_text(path: Path, text: str | None, executable: bool) -> None:
    if text is None:
        remove(Path(os.path.realpath(path)))  # A link to it is the user's.
        return
    make_folder(path.parent)
    with replacing(path) as scratch:
        scratch.write_bytes(text.encode("utf-8", "surrogateescape"))
        if executable:
            scratch.chmod(0o755)
        mode = stat.S_IMODE((path if path.exists() and not executable else scratch).stat().st_mode)
    path.chmod(mode)  # A read-only file stays read-only.


def _verb(old: str | None, new: str | None) -> str:
    return "create" if old is None else "remove" if new is None else "edit"
