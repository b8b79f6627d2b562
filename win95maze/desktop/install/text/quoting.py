"""Paths and commands as other programs read them, so that a name never becomes syntax."""

import re
import shlex
from collections.abc import Mapping, Sequence
from pathlib import PurePath

from win95maze.base.errors import BadInputError


def is_plain(word: object) -> bool:
    """Whether a word needs no quoting in any of these formats."""
    return re.fullmatch(r"[\w./+-]+", str(word), re.ASCII) is not None


def shell_word(path: PurePath, home: PurePath) -> str:
    """A path as one word of a shell command, fit to keep on a line of a config file."""
    if is_plain(path):
        return str(path)
    if path.is_relative_to(home):
        # Whatever is odd about the home folder's name then stays out of the file altogether.
        return "~/'" + _one_line(str(path.relative_to(home))).replace("'", "'\"'\"'") + "'"
    return shlex.quote(_one_line(str(path)))


def hyprlang_command(shell_command: str) -> str:
    """A command of `shell_word`s, escaped for hypridle's file. Its odd characters are in quotes."""
    # An empty pair of quotes separates a $ from its name, and one brace from the next.
    return re.sub(r"[${\\]", r"\g<0>''", shell_command).replace("#", "##")


def lua_string(text: str) -> str:
    return '"' + re.sub(r'["\\]', r"\\\g<0>", _one_line(text)) + '"'


def desktop_entry(keys: Mapping[str, str]) -> str:
    return _desktop_group("Desktop Entry", {"Type": "Application", **keys})


def desktop_actions(commands: Mapping[str, str]) -> str:
    """The groups that follow a desktop entry, one for each action's name and Exec."""
    return "".join(
        "\n" + _desktop_group(f"Desktop Action {action_id(name)}", {"Name": name, "Exec": command})
        for name, command in commands.items()
    )


def action_id(name: str) -> str:
    """An action's identifier, which can have no spaces."""
    return name.replace(" ", "")


def _desktop_group(title: str, keys: Mapping[str, str]) -> str:
    lines = (f"{key}={_one_line(value)}\n".replace("\\", "\\\\") for key, value in keys.items())
    return f"[{title}]\n" + "".join(lines)


def desktop_command(words: Sequence[object]) -> str:
    """The value of a desktop entry's Exec key."""

    def quoted(word: str) -> str:
        return '"' + re.sub(r'["`$\\]', r"\\\g<0>", word).replace("%", "%%") + '"'

    return " ".join(word if is_plain(word) else quoted(word) for word in map(str, words))


def _one_line(text: str) -> str:
    if re.search(r"[\0-\x1f]", text):
        raise BadInputError(f"{text!r} has a control character; use a folder without one")
    return text
