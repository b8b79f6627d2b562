"""What the user has said of which photos to leave out, and which to favour."""

import glob
import os
import unicodedata
from collections.abc import Sequence
from pathlib import PurePath
from typing import Self

import msgspec

from win95maze.settings.schema import Settings


class Selection(msgspec.Struct, frozen=True):
    exclude: tuple[str, ...] = ()
    favour_this_day: bool = False
    favour_new: bool = False

    @classmethod
    def of(cls, settings: Settings) -> Self:
        return cls(settings.exclude or (), settings.favour_this_day, settings.favour_new)


class Exclusions:
    """Patterns of files and folders to leave out, under one folder that the user named.

    A pattern is matched against the end of a path, in any letter case. A name that has brackets or
    a question mark of its own matches itself.
    """

    def __init__(self, patterns: Sequence[str], folder: str) -> None:
        resolved = (os.path.realpath(each) for each in patterns if PurePath(each).is_absolute())
        folded = {_folded(each) for each in (*patterns, *resolved)}
        self._patterns = folded | set(map(glob.escape, folded))
        root = PurePath(_folded(os.path.realpath(folder)))
        self._above = {root, *root.parents}

    def has(self, path: str) -> bool:
        return bool(self._patterns) and any(map(PurePath(_folded(path)).match, self._patterns))

    def has_within(self, path: str) -> bool:
        """Whether a path that a link leads to is left out, or lies in a folder that is."""
        whole = PurePath(_folded(path))
        return any(self.has(str(each)) for each in {whole, *whole.parents} - self._above)


def _folded(text: str) -> str:
    return unicodedata.normalize("NFC", text).casefold()
