"""Changing options in a settings file, and nothing else in it."""

import os
from pathlib import Path

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Comment, Table, Trivia, Whitespace

from win95maze.base.errors import BadInputError
from win95maze.base.files import locked, make_folder, write_atomically
from win95maze.base.toml_file import read_toml_text
from win95maze.settings.load import Values, combine, parse_value, to_text, written_values
from win95maze.settings.schema import OPTIONS, option_name

_HEADING = "# Settings for win95maze. `win95maze help options` lists the options.\n"


def save_settings(path: Path, changes: Values) -> None:
    """Apply `changes` to the file as it is now, so that edits made to it meanwhile survive.

    An option that goes back to its default, or to the preset's value, is taken out.
    """
    make_folder(path.parent)
    with locked(path):
        _save(path, changes)


def _save(path: Path, changes: Values) -> None:
    exists = os.path.exists(path)  # noqa: PTH110 (Path.exists can raise)
    written = written_values(path) if exists else {}
    original = read_toml_text(path) if exists else _HEADING
    kept = {name: parse_value(name, written[name], path) for name in written.keys() - changes}
    implied = combine({"preset": (kept | changes).get("preset", "none")})
    needless = {
        name
        for name, value in changes.items()
        if value == ("none" if name == "preset" else getattr(implied, name))
    }
    try:
        text = _edited(original, changes, needless)
    except TOMLKitError as error:
        raise BadInputError(f"can't edit {path}: {error}") from None
    if exists and text == original:
        return
    if exists and b"\r" in path.read_bytes():
        text = text.replace("\n", "\r\n")
    write_atomically(path, text.encode())


def _edited(text: str, changes: Values, needless: set[str]) -> str:
    document = tomlkit.parse(text if text.endswith("\n") or not text else text + "\n")
    present = {key: option_name(key) for key in document}
    for key, name in present.items():
        if name in changes and name not in needless:
            document[key] = _as_toml(name, changes[name])

    body = document.body
    for index, (body_key, item) in enumerate(body):
        if body_key and option_name(body_key.key) in needless:
            remark = Trivia(item.trivia.indent, comment=item.trivia.comment)
            body[index] = (None, Comment(remark) if remark.comment else Whitespace(""))

    new = changes.keys() - needless - set(present.values())
    lines = tomlkit.dumps({name: _as_toml(name, changes[name]) for name in OPTIONS if name in new})
    body.insert(_end_of_options(document), (None, Whitespace(lines)))
    return document.as_string()


def _end_of_options(document: tomlkit.TOMLDocument) -> int:
    """Where new options go: above the first table, and above the comments that belong to it."""
    items = [item for _, item in document.body]
    end = next((at for at, item in enumerate(items) if isinstance(item, Table | AoT)), None)
    if end is None:
        return len(items)
    for skipped in (Comment, Whitespace):
        while end and isinstance(items[end - 1], skipped):
            end -= 1
    return end


def _as_toml(name: str, value: object) -> object:
    if isinstance(value, bool | int | float):
        return value
    if isinstance(value, tuple) and isinstance(value[0], Path | str):
        names = [_as_toml(name, each) for each in value]
        return names if len(names) > 1 else names[0]
    text = to_text(value)
    if any("\ud800" <= letter <= "\udfff" for letter in text):
        raise BadInputError(f"can't save {name}: TOML can't hold the name {text!r}. Rename it.")
    return tomlkit.string(text, literal="\\" in text and "'" not in text and text.isprintable())
