"""Settings kept by GSettings (GNOME, MATE) and by xfconf (Xfce)."""

import os
import shutil
import tempfile
from pathlib import Path
from typing import Literal

import msgspec

from win95maze.base.errors import MachineError
from win95maze.desktop.programs import output_of


class GSetting(msgspec.Struct, frozen=True, tag="gsetting"):
    """A key in GSettings. Its value is GVariant text, such as `'single'` or `uint32 300`."""

    schema: str
    key: str

    def read(self) -> str | None:
        # Even a read makes a cache file, which outside a session would land in the home folder.
        with tempfile.TemporaryDirectory() as cache:
            try:
                return output_of("gsettings", "get", self.schema, self.key, XDG_CACHE_HOME=cache)
            except MachineError:  # No gsettings, or no such schema.
                return None

    def number(self) -> int:
        """The value of a whole number, 1 for true, and 0 for false or no such key."""
        word = (self.read() or "").rpartition(" ")[2]
        return int(word) if word.isdigit() else word == "true"

    def write(self, value: str | None) -> None:
        # Resetting first means that a value which was the default goes back to being unset.
        output_of(*_with_bus(), "gsettings", "reset", self.schema, self.key)
        if value is not None and self.read() != value:
            output_of(*_with_bus(), "gsettings", "set", self.schema, self.key, value)
            if self.read() != value:  # gsettings reports success even when nothing was kept.
                raise MachineError(
                    f"can't set {self.schema} {self.key}; run this inside your desktop session"
                )

    def describe(self, old: str | None, new: str | None) -> str:
        return describe_setting(f"{self.schema} {self.key}", old, new)


class XfconfProperty(msgspec.Struct, frozen=True, tag="xfconf"):
    """A property in xfconf. The value of a list has one item on each line."""

    channel: str
    name: str
    kind: Literal["int", "bool", "strings"]

    def read(self) -> str | None:
        if not shutil.which("xfconf-query"):
            return None
        try:
            answer = self._query()
        except MachineError as error:
            if "does not exist" in str(error):
                return None
            raise
        heading, gap, items = answer.partition("\n\n")  # "Value is an array with 2 items:"
        return items if self.kind == "strings" and (gap or heading.endswith(":")) else answer

    def number(self, default: int) -> int:
        text = self.read() or ""
        return int(text) if text.isdecimal() else default

    def write(self, value: str | None) -> None:
        if not value:
            self._query("--reset")
        elif self.kind == "strings":
            items = (("--type", "string", "--set", item) for item in value.split("\n"))
            self._query("--create", "--force-array", *(word for item in items for word in item))
        else:
            self._query("--create", "--type", self.kind, "--set", value)

    def describe(self, old: str | None, new: str | None) -> str:
        return describe_setting(f"{self.channel} {self.name}", old, new)

    def _query(self, *words: str) -> str:
        if not has_session_bus():  # A bus of our own would be gone before xfconf had saved.
            raise MachineError("Xfce's settings can't be reached; run this inside Xfce")
        return output_of("xfconf-query", "--channel", self.channel, "--property", self.name, *words)


def describe_setting(name: str, old: str | None, new: str | None) -> str:
    change = f"unset {name}" if new is None else f"set {name} to {new}"
    return " ".join((change if old is None else f"{change} (was {old})").split("\n"))


def has_session_bus() -> bool:
    socket = Path(os.environ.get("XDG_RUNTIME_DIR", os.devnull), "bus")
    return "DBUS_SESSION_BUS_ADDRESS" in os.environ or socket.exists()


def _with_bus() -> list[str]:
    """Words to put before gsettings, which needs a session bus to write: outside one, start one."""
    needed = not has_session_bus() and shutil.which("dbus-run-session")
    return ["dbus-run-session", "--"] if needed else []
