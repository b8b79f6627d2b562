r"""Our entry in `~/.xscreensaver`.

The file has `key: value` lines, which a final backslash continues; the last of a key wins. The
value of `programs` is a list of entries, each ended by the two characters `\n`, and `selected`
counts them from 0. XScreenSaver's settings program rewraps entries and drops comments, so ours is
known by its command and not by a marker.
"""

import re
from collections.abc import Iterable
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
    if text.endswith("\\"):
        text += "\n"  # It would escape whatever came next.
    if _find(text, "programs") is None:
        text = _set(text, "programs", "")  # XScreenSaver adds its stock list after ours.
    ours = _ours(text)
    if len(ours) == 1 and f" {_collapse_spaces(command)} " in f" {programs(text)[min(ours)]} ":
        index = min(ours)
    else:
        # At the end, so that the numbers of the others stay as they are.
        text = _append(_cut(text, ours.values()), f'GL: "Win95 Maze" {command} --root')
        index = len(_entries(text)) - 1
    text = _set(_set(text, "mode", "one"), "selected", str(index))
    if timeout is None:
        return text
    return _set(text, "timeout", f"{timeout // 3600}:{timeout // 60 % 60:02}:{timeout % 60:02}")


def without_entry(text: str, before: str, after: str) -> str:
    """Undo the install that turned `before` into `after`, keeping what has been chosen since."""
    if value_of(text, "timeout") == value_of(after, "timeout") != value_of(before, "timeout"):
        text = _set(text, "timeout", value_of(before, "timeout"))
    ours = _ours(text)
    if not ours:
        return text
    text, selected = _cut(text, ours.values()), _selected(text)
    if selected in ours:
        text = _set(text, "selected", _selection_now(text, before))
        if (value_of(text, "mode") or "").lower() == "one":
            text = _set(text, "mode", value_of(before, "mode"))
    elif selected is not None:
        text = _set(text, "selected", str(selected - sum(index < selected for index in ours)))
    if not programs(text) and _find(before, "programs") is None:
        text = _set(text, "programs", None)
    return text


def value_of(text: str, key: str) -> str | None:
    line = _find(text, key)
    return _collapse_spaces(text[line.value_start : line.value_end]) if line else None


def programs(text: str) -> list[str]:
    return [_collapse_spaces(entry["body"]) for entry in _entries(text)]


def _selection_now(text: str, before: str) -> str | None:
    """The number of the entry that was selected before, which may have moved."""
    selected, then, now = _selected(before), programs(before), programs(text)
    if selected is not None and selected < len(then) and then[selected] in now:
        return str(now.index(then[selected]))
    return value_of(before, "selected")


def _selected(text: str) -> int | None:
    value = value_of(text, "selected") or ""
    return int(value) if re.fullmatch("[0-9]{1,9}", value) else None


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
    return [entry for entry in found if _collapse_spaces(entry["body"])]


def _append(text: str, entry: str) -> str:
    line, entries = _find(text, "programs"), _entries(text)
    assert line
    position = entries[-1].end() if entries else line.value_start
    closing = " \\n" if entries and entries[-1]["end"] != "\\n" else ""
    opening = " " if "\r\n" in text else "\\\n  "
    return f"{text[:position]}{closing}{opening}{entry} \\n{text[position:]}"


def _cut(text: str, entries: Iterable[re.Match[str]]) -> str:
    edges = [0, *(edge for entry in entries for edge in entry.span()), len(text)]
    return "".join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))


def _ours(text: str) -> dict[int, re.Match[str]]:
    """Our entries, by their numbers. A file that is shared between machines may have several."""
    return {index: entry for index, entry in enumerate(_entries(text)) if _OURS.search(entry[0])}


def _collapse_spaces(text: str) -> str:
    return _SPACE.sub(" ", text).strip(" ")
