"""Google Takeout, which keeps a photo's description and date in a JSON file beside it."""

import contextlib
import datetime
import os
import re
from pathlib import Path

import msgspec

from win95maze.base.errors import BadInputError
from win95maze.base.files import read_bytes
from win95maze.media.photos.photo_files import is_online_only

_LONGEST_STEM = 46
"""Google cuts the name of the JSON file to this."""
_MOST_BYTES = 2**20


class _Time(msgspec.Struct):
    timestamp: int = 0


class Takeout(msgspec.Struct, rename="camel"):
    description: str = ""
    photo_taken_time: _Time | None = None

    @property
    def day(self) -> str:
        with contextlib.suppress(OverflowError, OSError, ValueError):
            if self.photo_taken_time and (seconds := self.photo_taken_time.timestamp):
                return datetime.date.fromtimestamp(seconds).isoformat()
        return ""


def takeout_of(photo: Path) -> Takeout:
    """What the file beside a photo says. It is empty if there is none."""
    parts = re.fullmatch(r"(.*?)(?:-edited)?(\(\d+\))?", photo.stem, re.DOTALL)
    assert parts
    # An edited photo shares the file of its original, and a copy's number comes last.
    for stem, copy in dict.fromkeys([(photo.stem, ""), parts.groups("")]):
        whole = stem + photo.suffix
        for name in (f"{whole}.supplemental-metadata", whole, stem):
            path = photo.with_name(f"{name[:_LONGEST_STEM]}{copy}.json")
            if os.path.isfile(path) and not is_online_only(path):  # noqa: PTH113 (it can't raise)
                with contextlib.suppress(BadInputError, ValueError, RecursionError):
                    data = read_bytes(path, _MOST_BYTES)
                    return msgspec.json.decode(data, type=Takeout, strict=False)
    return Takeout()
