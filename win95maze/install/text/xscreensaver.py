r"""Our entry in `~/.xscreensaver`.

The file has `key: value` lines, which a final backslash continues; the last of a key wins. The
value of `programs` is a list of entries, each ended by the two characters `\n`, and `selected`
counts them from 0. XScreenSaver's settings program rewraps entries and drops comments, so ours is
known by its command and not by a marker.
"""

import re
from typing import NamedTuple

_OURS = re.compile(r"win95maze/install/xscreensaver/win95maze\b")
_ENTRY = re.compile(r"(?P<body>(?:[^\\]|\\[^n])*)(?P<end>\\n|\\?\Z)")
_SPACE = re.compile(r"(?:\s|\\[\srt])+", re.ASCII)


class _Line(NamedTuple):
    start: int
    value_start: int
    value_end: int
    end: int


def with_entry(text: str, command: str, timeout: int | None = None) -> str:
    """Make `command` the one screensaver. An entry of ours that runs it keeps its options."""
    command = command.replace("\\", "\\\\")
    if _find(text, "programs") is None:
        text = _set(text, "programs", "")  # XScreenSaver adds its stock list after ours.
    entries = _entries(text)
    index = _our_index(entries)
    if index is not None and _squeezed(command) not in _squeezed(entries[index]["body"]):
        text = _cut(text, entries[index])
        entries, index = _entries(text), None
    if index is None:
        # At the end, so that the numbers of the others stay as they are.
        text, index = _append(text, f'GL: "Win95 Maze" {command} --root'), len(entries)
    text = _set(_set(text, "mode", "one"), "selected", str(index))
    if timeout is None:
        return text
    return _set(text, "timeout", f"{timeout // 3600}:{timeout // 60 % 60:02}:{timeout % 60:02}")


def without_entry(text: str, before: str, after: str) -> str:
    """Undo the install that turned `before` into `after`, keeping what has been chosen since."""
    if value_of(text, "timeout") == value_of(after, "timeout") != value_of(before, "timeout"):
        text = _set(text, "timeout", value_of(before, "timeout"))
    entries = _entries(text)
    index = _our_index(entries)
    if index is None:
        return text
    text = _cut(text, entries[index])
    selected = value_of(text, "selected") or ""
    if selected == str(index):
        text = _set(text, "selected", _selection_now(text, before))
        if (value_of(text, "mode") or "").lower() == "one":
            text = _set(text, "mode", value_of(before, "mode"))
    elif re.fullmatch("[0-9]{1,9}", selected) and int(selected) > index:
        text = _set(text, "selected", str(int(selected) - 1))
    if len(entries) == 1 and _find(before, "programs") is None:
        text = _set(text, "programs", None)
    return text


def value_of(text: str, key: str) -> str | None:
    line = _find(text, key)
    return _squeezed(text[line.value_start : line.value_end]) if line else None


def programs(text: str) -> list[str]:
    return [_squeezed(entry["body"]) for entry in _entries(text)]


def _selection_now(text: str, before: str) -> str | None:
    """The number of the entry that was selected before, which may have moved."""
    selected = value_of(before, "selected")
    chosen = {str(number): entry for number, entry in enumerate(programs(before))}.get(
        selected or ""
    )
    now = programs(text)
    return str(now.index(chosen)) if chosen is not None and chosen in now else selected


def _find(text: str, key: str) -> _Line | None:
    head = rf"(?<![^\n])(?<!\\\n)[ \t]*{key}[ \t]*:[ \t]*"
    found = list(re.finditer(head, text, re.ASCII | re.IGNORECASE))
    if not found:
        return None
    # As in XScreenSaver, a backslash before CRLF continues nothing.
    ending = re.compile(r"\\?\r\n|(?<!\\)\n|\Z").search(text, found[-1].end())
    assert ending
    return _Line(*found[-1].span(), *ending.span())


def _set(text: str, key: str, value: str | None) -> str:
    line = _find(text, key)
    if line is None and value is not None:
        newline = "\r\n" if "\r\n" in text else "\n"
        while text.endswith("\\\n") or (text and not text.endswith("\n")):
            text += newline
        return f"{text}{key}:\t{value}{newline}"
    if line is None or value_of(text, key) == value:
        return text
    if value is None:
        return text[: line.start] + text[line.end :]
    return text[: line.value_start] + value + text[line.value_end :]


def _entries(text: str) -> list[re.Match[str]]:
    line = _find(text, "programs")
    found = _ENTRY.finditer(text, line.value_start, line.value_end) if line else ()
    return [entry for entry in found if _squeezed(entry["body"])]


def _append(text: str, entry: str) -> str:
    line, entries = _find(text, "programs"), _entries(text)
    assert line
    position = entries[-1].end() if entries else line.value_start
    closing = " \\n" if entries and entries[-1]["end"] != "\\n" else ""
    opening = " " if "\r\n" in text else "\\\n  "
    return f"{text[:position]}{closing}{opening}{entry} \\n{text[position:]}"


def _cut(text: str, entry: re.Match[str]) -> str:
    return text[: entry.start()] + text[entry.end() :]


def _our_index(entries: list[re.Match[str]]) -> int | None:
    return next((n for n, entry in enumerate(entries) if _OURS.search(entry["body"])), None)


def _squeezed(text: str) -> str:
    return _SPACE.sub(" ", text).strip(" ")
