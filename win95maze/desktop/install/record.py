"""What an install changed and what was there before: all that `uninstall` needs."""

import json
from pathlib import Path

import msgspec

from win95maze.base.errors import BadInputError
from win95maze.base.files import make_folder, read_bytes, replacing
from win95maze.desktop.install.places import Place
from win95maze.desktop.install.plan import folder_of

VERSION = 1
_MOST_BYTES = 2**25


class Step(msgspec.Struct, frozen=True):
    """One place, with its value before and after a change."""

    place: Place
    before: str | None
    after: str | None

    def describe(self) -> str:
        return self.place.describe(self.before, self.after)


class Record(msgspec.Struct, frozen=True, kw_only=True):
    version: int = VERSION
    python: str
    timeout: int | None
    steps: tuple[Step, ...]
    folders: tuple[str, ...]
    """The folders that had to be made. They go again if they are empty."""
    by_root: tuple[str, ...]


def record_path(host: str) -> Path:
    return folder_of(host) / "record.json"


def load_record(host: str) -> Record | None:
    path = record_path(host)
    if not path.exists():
        return None
    try:
        # The standard module, because msgspec's refuses the escapes of bytes that aren't UTF-8.
        fields = json.loads(read_bytes(path, _MOST_BYTES))
        if fields["version"] > VERSION:
            raise BadInputError(f"{path} is from a later win95maze; use that one")
        return msgspec.convert(fields, Record)
    except (ValueError, LookupError, TypeError, RecursionError, msgspec.ValidationError) as error:
        raise BadInputError(
            f"{path} is damaged ({error}); delete it, then install and uninstall again"
        ) from None


def save_record(host: str, record: Record) -> None:
    make_folder(folder_of(host))
    with replacing(record_path(host)) as scratch:
        scratch.chmod(0o600)  # It holds copies of files that may be private.
        scratch.write_bytes(json.dumps(msgspec.to_builtins(record), indent=1).encode() + b"\n")
