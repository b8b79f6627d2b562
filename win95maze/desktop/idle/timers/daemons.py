"""The idle timers of swayidle and hypridle, each of which runs a command of the user's."""

import contextlib
import glob
import os
import re
import shlex
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from win95maze.base.folders import config_home
from win95maze.desktop.config.block import only_block, without_block
from win95maze.desktop.config.files import errors_naming, read_text
from win95maze.desktop.idle.timers.timer import Action, Timer, command
from win95maze.desktop.programs import all_running, running, value_after

STOCK_SWAYIDLE, STOCK_HYPRIDLE = Path("/etc/swayidle/config"), Path("/etc/xdg/hypr/hypridle.conf")
_MOST_FILES = 100
_SECONDS = re.compile("[0-9]{1,9}")
_ONLY_MENTIONS = re.compile(r"\b(pidof|pgrep|pkill|killall|notify-send|dunstify|echo)\b[^;&|]*")
"""Commands that may name a locker or a screen, but neither lock nor turn anything off."""
_LOCKS = re.compile(r"(?<![bc])(?<!un)(?<!\bf)lock", re.IGNORECASE)
_TURNS_OFF = re.compile(r"\b(dpms|power)\b.*\b(off|disable)\b|wlopm --off", re.IGNORECASE)
_SLEEPS = re.compile(r"suspend|hibernate|poweroff|shutdown")


class Entry(NamedTuple):
    """A `timeout` of swayidle's, or a `listener` of hypridle's."""

    seconds: int
    on_timeout: str = ""
    on_resume: str = ""


def swayidle() -> list[Timer]:
    """The user's timers: from each swayidle that is running, or else from the config files."""
    entries: list[Entry] = []
    for daemon in all_running("swayidle") or [[]]:
        entries += _swayidle_entries(_users_part(swayidle_config(daemon)))
        entries += _entries_in(daemon)
    if not running("swayidle"):
        found = re.findall(r"\btimeout\s+([0-9]{1,9})\b", commands_in(sway_config()))
        entries += [Entry(int(seconds)) for seconds in found]
    return _timers("swayidle", entries)


def hypridle() -> list[Timer]:
    return _timers("hypridle", hypridle_entries())


def hypridle_entries() -> list[Entry]:
    """The user's listeners, in the config file and in those that it sources."""
    files, texts = [hypridle_config() if hypridle_config().exists() else STOCK_HYPRIDLE], []
    for path in files:  # It grows as we go.
        texts.append(_users_part(path))
        for pattern in (value for key, value in _hyprlang(texts[-1]) if key == "source"):
            whole = path.parent / os.path.expanduser(os.path.expandvars(pattern))  # noqa: PTH111
            matches = (Path(name) for name in glob.iglob(str(whole)) if os.path.isfile(name))  # noqa: PTH113, PTH207
            files += [each for each in matches if each not in files][: _MOST_FILES - len(files)]
    return list(_hypridle_entries("\n".join(texts)))


def installed_wait(daemon: str) -> int:
    """The idle seconds after which a daemon starts the maze, or 0 if our lines have gone."""
    config = swayidle_config(running(daemon)) if daemon == "swayidle" else hypridle_config()
    with errors_naming(config):
        ours = only_block(read_text(config) or "")
    entries = _swayidle_entries(ours) if daemon == "swayidle" else _hypridle_entries(ours)
    return next(entries, Entry(0)).seconds


def swayidle_config(daemon: Sequence[str]) -> Path:
    """The file that swayidle reads, given its command line."""
    if named := value_after(daemon, "-C"):
        return Path.home() / named
    usual, older = config_home() / "swayidle/config", Path.home() / ".swayidle/config"
    return older if older.exists() and not usual.exists() else usual


def hypridle_config() -> Path:
    named = value_after(running("hypridle"), "-c", "--config")
    return Path.home() / named if named else config_home() / "hypr/hypridle.conf"


def sway_config() -> Path:
    if named := value_after(running("sway"), "-c", "--config"):
        return Path.home() / named
    usual, home = config_home() / "sway/config", Path.home()
    # In sway's own order. A new file must not hide the i3 one that it has been using.
    known = (home / ".sway/config", usual, home / ".i3/config", config_home() / "i3/config")
    return next((path for path in known if path.exists()), usual)


def commands_in(path: Path) -> str:
    """The user's own lines of a file, less its comments."""
    lines = _users_part(path).split("\n")
    return "\n".join(line for line in lines if not line.lstrip().startswith("#"))


def _users_part(path: Path) -> str:
    with errors_naming(path):
        return without_block(read_text(path) or "")


def _swayidle_entries(text: str) -> Iterator[Entry]:
    for line in text.split("\n"):
        with contextlib.suppress(ValueError):  # A quote is left open.
            yield from _entries_in(shlex.split(line, comments=True))


def _entries_in(words: Sequence[str]) -> Iterator[Entry]:
    """Each `timeout SECONDS COMMAND [resume COMMAND]` among swayidle's words."""
    for index in (index for index, word in enumerate(words) if word == "timeout"):
        seconds, on_timeout, then, on_resume = [*words[index + 1 : index + 5], *[""] * 4][:4]
        if _SECONDS.fullmatch(seconds):
            yield Entry(int(seconds), on_timeout, on_resume if then == "resume" else "")


def _hypridle_entries(text: str) -> Iterator[Entry]:
    keys: dict[str, str] = {}
    for key, value in (*_hyprlang(text), ("}", "")):
        keys[key] = value
        if key == "}":
            if seconds := _SECONDS.match(keys.get("timeout", "")):
                yield Entry(int(seconds[0]), keys.get("on-timeout", ""), keys.get("on-resume", ""))
            keys = {}


def _hyprlang(text: str) -> Iterator[tuple[str, str]]:
    """Each line's key and value, without its comment and with its `$variables` filled in."""
    variables: dict[str, str] = {}
    for line in text.replace("\0", "").split("\n"):
        key, _, value = re.sub("##|#.*", lambda mark: "#" * (mark[0] == "##"), line).partition("=")
        value = re.sub(r"\$\w+", lambda name: variables.get(name[0], name[0]), value.strip())
        if key.strip().startswith("$"):
            variables[key.strip()] = value[:1000]  # Or each could double the last.
        yield key.strip(), value


def _timers(daemon: str, entries: Iterable[Entry]) -> list[Timer]:
    timers = [_timer(daemon, entry) for entry in sorted(set(entries)) if entry.seconds]
    if any(timer.seconds >= 60 for timer in timers):
        # Beside longer ones, a timer of under a minute is for a screen that is already locked.
        return [t for t in timers if t.seconds >= 60 or any(each.locks for each in t.actions)]
    return timers


def _timer(daemon: str, entry: Entry) -> Timer:
    """An entry as a Timer. It gets an Action only if its command locks or turns the screen off."""
    does, where = _ONLY_MENTIONS.sub("", entry.on_timeout), f"{daemon}'s settings"
    locks, turns_off = bool(_LOCKS.search(does)), bool(_TURNS_OFF.search(does))
    if _SLEEPS.search(does) or not (locks or turns_off):
        return Timer(entry.seconds, f"a timer of {daemon}'s runs", where)
    undo = command(entry.on_resume) if entry.on_resume else None
    event = "the screen locks" if locks else "the screen turns off"
    return Timer(entry.seconds, event, where, (Action(command(entry.on_timeout), 0, locks, undo),))
