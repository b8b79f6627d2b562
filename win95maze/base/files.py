"""Reading and writing users' files: bounded, atomic, and with errors that name the cause."""

import contextlib
import errno
import itertools
import os
import re
import stat
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO, TypeVar

from win95maze.base.errors import BadInputError, MachineError

_MACHINE_FAULTS = (errno.ENOSPC, errno.EROFS, errno.EIO, errno.EFBIG, errno.EDQUOT)
_WRITER_SECONDS, _LOCK_SECONDS, _SCANNER_SECONDS = 1, 20, 2
_ENCODINGS = {
    **dict.fromkeys(("ascii", "utf_8", "utf_16", "utf_32"), 0),
    "cp1252": 1,
    "latin_1": 2,  # It takes any bytes, so there is always a reading.
    **dict.fromkeys(("utf_16_le", "utf_16_be"), 3),  # With no byte order mark.
}
"""The encodings that we read, each with its rank: the lower, the likelier."""
_Result = TypeVar("_Result")


def read_bytes(path: Path, limit: int) -> bytes:
    """Read a whole file, but never more than `limit` bytes of it."""
    try:
        with _open_pipe(path) if path.is_fifo() else path.open("rb") as file:
            too_big = os.fstat(file.fileno()).st_size > limit
            data = b"" if too_big else file.read(limit + 1)  # A pipe has no size to check.
    except OSError as error:
        raise BadInputError(f"can't read {path}: {error.strerror}") from None
    if too_big or len(data) > limit:
        size = f"{limit / 2**20:g} MB" if limit >= 2**20 else f"{limit / 2**10:g} KB"
        raise BadInputError(f"{path} is over the limit of {size}")
    return data


def _open_pipe(path: Path) -> BinaryIO:
    """Open a named pipe, or refuse one with no writer, for which `open` would wait for ever."""
    if sys.platform == "win32":
        return path.open("rb")
    import select

    with contextlib.ExitStack() as on_error:
        pipe = on_error.enter_context(os.fdopen(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "rb"))
        ready, _, _ = select.select([pipe], [], [], _WRITER_SECONDS)
        os.set_blocking(pipe.fileno(), True)
        if not ready and not pipe.peek(1):  # This waits only while there is a writer.
            raise BadInputError(f"{path} is a pipe that nothing writes to; start its writer first")
        on_error.pop_all()
    return pipe


def decode_text(data: bytes) -> str:
    """Decode text as editors on any system save it. Lines come out ending in a plain newline."""
    from charset_normalizer import from_bytes  # Most runs read no text: spare them the import.

    # The library's own favourite is the one most like prose, which garbles a path such as Größe.
    found = from_bytes(data, cp_isolation=[*_ENCODINGS], threshold=100, preemptive_behaviour=False)
    # It takes two readings whose hashes are equal for one, as Latin-1's and UTF-16's can be.
    readings = (each for match in found for each in (match, *match.submatch))
    text = str(min(readings, key=lambda each: ("\0" in str(each), _ENCODINGS[each.encoding])))
    return text.replace("\r\n", "\n").replace("\r", "\n")


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path` only if the block ends well.

    A symbolic link stays a link, and an existing file keeps its permissions.
    """
    target = Path(os.path.realpath(path))
    hidden = f".{target.stem[:64]}."
    scratch = target.with_name(f"{hidden}{os.getpid()}.part{target.suffix}")
    _clear_abandoned(target.parent, hidden, target.suffix)
    try:
        if target.exists() and not target.is_file():
            raise BadInputError(f"can't write {path}: it is not an ordinary file")
        scratch.touch()
        if target.exists():
            scratch.chmod(stat.S_IMODE(target.stat().st_mode) | stat.S_IWUSR)
        yield scratch
        with _retrying(lambda: scratch.open("r+b")) as file:
            os.fsync(file.fileno())
        replace_file(scratch, target)
    except OSError as error:
        raise _write_error(path, error) from None
    finally:
        with contextlib.suppress(OSError):
            delete_file(scratch)


def replace_file(source: Path, target: Path) -> None:
    _retrying(lambda: source.replace(target))


def delete_file(path: Path) -> None:
    """Delete a file, if there is one."""
    _retrying(lambda: path.unlink(missing_ok=True))


def _retrying(action: Callable[[], _Result]) -> _Result:
    """Retry an action for a moment on Windows, where a virus scanner may have the file open."""
    deadline = time.monotonic() + _SCANNER_SECONDS
    while sys.platform == "win32" and time.monotonic() < deadline:
        with contextlib.suppress(PermissionError):
            return action()
        time.sleep(0.02)
    return action()


def _clear_abandoned(folder: Path, hidden: str, suffix: str) -> None:
    """Remove the scratch files that killed processes left, with those of `render --max-size`."""
    scratch = re.compile(rf"{re.escape(hidden)}([1-9]\d{{0,8}})\.part(\.try)?{re.escape(suffix)}")
    with contextlib.suppress(OSError):
        for match in filter(None, map(scratch.fullmatch, os.listdir(folder))):  # noqa: PTH208
            import psutil  # There is seldom one to ask about.

            if not psutil.pid_exists(int(match[1])):
                with contextlib.suppress(OSError):
                    (folder / match[0]).unlink()


@contextlib.contextmanager
def locked(path: Path) -> Iterator[None]:
    """Lock a file against our other processes, while it is read, changed and written."""
    from filelock import FileLock, Timeout  # It takes longer to import than the saver's own code.

    target = Path(os.path.realpath(path))
    lock_file = target.with_name(f".{target.name[:64]}.lock")
    with contextlib.ExitStack() as held:
        try:
            held.enter_context(FileLock(lock_file).acquire(_LOCK_SECONDS))
            held.callback(_remove_lock, lock_file)
        except Timeout:
            raise MachineError(f"another win95maze is still changing {path}: try again") from None
        except OSError:
            pass  # Where no lock can be made, a write will fail too, and can say why.
        yield


def _remove_lock(file: Path) -> None:
    """Remove a lock file that we hold. filelock tries again if it has locked a removed one."""
    with contextlib.suppress(OSError):
        file.unlink()


def write_atomically(path: Path, data: bytes) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(data)


def unused_path(folder: Path, name: str, suffix: str) -> Path:
    """A new file's path: the name with the date and time, and a number too if that is taken."""
    stem = f"{name}-{time.strftime('%Y%m%d-%H%M%S')}"
    stems = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    paths = (folder / f"{stem}{suffix}" for stem in stems)
    return next(path for path in paths if not os.path.lexists(path))


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise _write_error(folder, error) from None


def _write_error(path: Path, error: OSError) -> MachineError | BadInputError:
    kind = MachineError if error.errno in _MACHINE_FAULTS else BadInputError
    return kind(f"can't write {path}: {error.strerror or error}")
