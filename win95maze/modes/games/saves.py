"""Saved games. Each file is a line of JSON that begins with its format and version."""

import contextlib
import re
import zlib
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec.structs import replace

from win95maze.base.errors import BadInputError, require
from win95maze.base.files import decode_text, make_folder, read_bytes, unused_path, write_atomically
from win95maze.base.folders import data_folder
from win95maze.engine.maze.solve import steps_to_goal
from win95maze.modes.games.codes import from_code
from win95maze.modes.games.game import Game, Rules
from win95maze.modes.games.session import GameSession, KnownFile, Run
from win95maze.modes.games.table import GAMES
from win95maze.modes.games.trail import SavedTrail, Trail
from win95maze.settings.schema import Settings

_FORMAT, _VERSION = "win95maze save", 2
_MOST_BYTES = 64 * 2**20
"""The largest classic maze, with all the rats and solids that it may have, is about 40 MB."""
_MOST_CELLS_SOLVED = 100_000
_AUTOSAVE = re.compile(r"[a-z]+-autosave(-\d{8}-\d{6}(-\d+)?)?\.save")


class NewerSaveError(ValueError):
    """A save has a version or a game that only a newer release knows."""


class _Header(msgspec.Struct):
    format: str
    version: int


class Summary(_Header, rename={"score_key": "level"}):
    """The fields that come before a save's state. They are enough for the list of saves."""

    game: str
    score_key: Annotated[str, msgspec.Meta(max_length=80)]
    assisted: bool
    """The autopilot was used."""
    run: Run | None = None
    progress: str = ""
    """Version 1 has no `run` or `progress`, and is otherwise the same."""


class _File(Summary, kw_only=True):
    state: msgspec.Raw
    trail: SavedTrail = SavedTrail()
    """The first saves of version 2 have none."""


def saves_folder() -> Path:
    return data_folder() / "saves"


def latest_save(game: str) -> Path | None:
    with contextlib.suppress(OSError):
        saves = [path for path in saves_folder().glob(f"{game}-*.save") if path.is_file()]
        return max(saves, key=lambda path: path.stat().st_mtime_ns, default=None)
    return None


def save(session: GameSession) -> Path:
    """Save a game and return its path. Saving a session again overwrites the same file."""
    make_folder(saves_folder())
    path = session.file or unused_path(saves_folder(), session.rules.name, ".save")
    write_atomically(path, encode(session))
    session.file = path
    return path


def resume(path: Path, settings: Settings) -> GameSession:
    return read(read_bytes(path, _MOST_BYTES), path, settings)


def read(data: bytes, path: Path, settings: Settings) -> GameSession:
    """Resume the save in `data`, which came from `path`. It may be ours, or another program's."""
    try:
        for rules in GAMES.values():
            if other := rules.import_save(data, path, settings):
                return GameSession.resume(rules, *other, _run_of(rules, other[0], other[2]))
        session = decode(data, settings)
    except ValueError as error:
        raise BadInputError(f"can't resume {path}: {error}. Choose another save.") from None
    if path.parent.resolve() == saves_folder().resolve():
        if _AUTOSAVE.fullmatch(path.name):
            session.autosave = KnownFile.of(saves_folder() / path.name, data)
        else:
            session.file = path
    return session


def encode(session: GameSession, *, with_progress: bool = True) -> bytes:
    """A session as a save. Its progress is optional, because that may mean solving the maze."""
    state = msgspec.Raw(msgspec.json.encode(session.game.saved()))
    trail = session.trail.saved(session.scene(1.0).maze)
    name, key = session.rules.name, session.score_key
    run, progress = session.run, progress_of(session.game) if with_progress else ""
    summary = _FORMAT, _VERSION, name, key, session.used_autopilot, run, progress
    return msgspec.json.encode(_File(*summary, state=state, trail=trail)) + b"\n"


def decode(data: bytes, settings: Settings) -> GameSession:
    """The game in one of our own saves. Raises ValueError."""
    text = decode_text(data)
    require(_FORMAT in text, "it is not a whole save of this game's, or of the Java game's")
    try:
        rules, file = rules_of(text), msgspec.json.decode(text, type=_File)
        state = msgspec.json.decode(file.state, type=rules.save)
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(f"it is cut short or damaged ({error!s:.100})") from None
    run = file.run or _run_of(rules, state, file.score_key)
    session = GameSession.resume(rules, state, settings, file.score_key, run)
    session.used_autopilot, session.trail = file.assisted, Trail(session.game, file.trail)
    if run.code:
        with contextlib.suppress(BadInputError):  # Then it can be finished, but not retried.
            coded, setup = from_code(run.code, session.settings)
            session.setup = replace(setup, rung=run.rung, day=run.day) if coded is rules else None
    return session


def rules_of(text: str | bytes) -> Rules:
    """Check a save's format and version, and find its game. Raises ValueError or DecodeError."""
    header = msgspec.json.decode(text, type=_Header)
    require(header.format == _FORMAT and header.version >= 1, "it is not a saved game")
    if header.version > _VERSION:
        raise NewerSaveError(f"version {header.version} needs a newer win95maze")
    if (game := msgspec.json.decode(text, type=Summary).game) not in GAMES:
        raise NewerSaveError(f"there is no game called {game!r:.40}")
    return GAMES[game]


def progress_of(game: Game) -> str:
    """How far a game has got, in a few words: such as "Time 0:41.2, 60% there"."""
    parts = [f"{label} {value}" for label, value in game.readouts().items()]
    scene = game.scene(1.0)
    maze, cell = scene.maze, (int(scene.pose.x), int(scene.pose.y))
    if len(parts) < 2 and len(maze.cells) <= _MOST_CELLS_SOLVED and maze.contains(cell):
        whole, left = steps_to_goal(maze), steps_to_goal(replace(maze, start=cell))
        if whole and left is not None:
            parts.append(f"{max(0, 100 - 100 * left // whole)}% there")
    return ", ".join(parts[:2])


def _run_of(rules: Rules, state: Any, key: str) -> Run:
    """A Run for a save that has none, named by a checksum of its maze."""
    name = f"maze {zlib.crc32(state.maze.cells):08x}"
    return Run(name, f"{key}, with aid" if rules.aid else "")
