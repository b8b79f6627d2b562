"""The errors that a user sees: a line or two with the cause and the remedy, and an exit status."""

import re
from collections.abc import Callable


class MazeError(Exception):
    """An error that is shown as a message, and ends the program with `status`."""

    status = 1


class BadInputError(MazeError):
    """An option or a file is wrong."""

    status = 2


class MachineError(MazeError):
    """This machine can't do it: no display, no GL, a full disk."""


class OutOfMemoryError(BadInputError):
    """The input may be sound, but this machine can't hold it. Any fallback still applies."""

    status = 1


_NO_MEMORY = re.compile(
    "out of memory|not enough memory|(cannot|could not|unable to) allocate|memory allocation"
    "|failed to map segment|can't start new thread",
    re.IGNORECASE,
)


def check_memory(error: BaseException | None, task: str) -> None:
    """Raise OutOfMemoryError if this error came of that. Libraries written in C have their ways."""
    while error:
        cause = getattr(error, "strerror", None) or str(error)  # Without a file's name.
        if isinstance(error, MemoryError) or _NO_MEMORY.search(cause):
            raise OutOfMemoryError(
                f"there is not enough memory to {task}; close other programs, or ask for less"
            ) from None
        error = error.__cause__ or error.__context__


ErrorHandler = Callable[[BadInputError], None]
"""What to do about bad input that has a fallback. If it returns, the caller falls back."""


def refuse(error: BadInputError) -> None:
    raise error


def require(holds: object, otherwise: str) -> None:
    """Raise ValueError unless something holds. The reader that catches it adds the file's name."""
    if not holds:
        raise ValueError(otherwise)
