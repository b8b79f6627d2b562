"""What an install changed and what was there before: all that `uninstall` needs."""

import json
from pathlib import Path

import msgspec
from msgspec.structs import replace

from win95maze.base.errors import BadInputError
from win95maze.base.files import make_folder, read_bytes, replacing
from win95maze.desktop.install.plan import folder_of
from win95maze.desktop.install.resources import Resource

VERSION = 2
_MOST_BYTES = 2**25


class Step(msgspec.Struct, frozen=True):
    """One resource, with its value before and after a change."""

    resource: Resource = msgspec.field(name="place")
    before: str | None
    after: str | None

    def describe(self) -> str:
        return self.resource.describe(self.before, self.after)


class Record(msgspec.Struct, frozen=True, kw_only=True):
    version: int = VERSION
    python: str
    timeout: int | None
    steps: tuple[Step, ...]
    folders: tuple[str, ...]
    """The folders that had to be made. They go again if they are empty."""
    by_root: tuple[str, ...]
    superseded_by: tuple[str, ...] = ()
    """The hosts that take this install's place when they are installed."""
    hazard: str = ""
    """Why this install is unsafe, if it is. Installing again clears it."""


def record_path(target: str) -> Path:
    return folder_of(target) / "record.json"


def load_record(target: str) -> Record | None:
    path = record_path(target)
    if not path.exists():
        return None
    try:
        # The standard module, because msgspec's refuses the escapes of bytes that aren't UTF-8.
        fields = json.loads(read_bytes(path, _MOST_BYTES))
        if fields["version"] > VERSION:
            raise BadInputError(f"{path} is from a later win95maze; use that one")
        record = msgspec.convert(fields, Record)
    except (ValueError, LookupError, TypeError, RecursionError, msgspec.ValidationError) as error:
        raise BadInputError(
            f"{path} is damaged ({error}); delete it, then install and uninstall again"
        ) from None
    return _migrated(target, record) if record.version == 1 else record


def save_record(target: str, record: Record) -> None:
    make_folder(folder_of(target))
    with replacing(record_path(target)) as scratch:
        scratch.chmod(0o600)  # It holds copies of files that may be private.
        scratch.write_bytes(json.dumps(msgspec.to_builtins(record), indent=1).encode() + b"\n")


def _migrated(target: str, record: Record) -> Record:
    """A record of version 1, with the fields that version 2 added."""
    if target == "swayidle":  # It was once the host for every Wayland desktop but GNOME.
        record = replace(record, superseded_by=("kde", "wayland"))
    # The first `stop` script ended the maze at any activity, without looking for a locker.
    # Hyprland counts the maze's own opening as activity, so it came and went for ever.
    if any('.pid" ] || kill' in (step.after or "") for step in record.steps):
        record = replace(record, hazard="on Hyprland it keeps the idle lock from ever coming")
    return record
