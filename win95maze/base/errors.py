"""The errors that a user sees: a line or two with the cause and the remedy, and an exit status."""

import errno
from collections.abc import Callable


class MazeError(Exception):
    """An error that is shown as a message, and ends the program with `status`."""

    status = 1


class BadInputError(MazeError):
    """An option or a file is wrong."""

    status = 2


class MachineError(MazeError):
    """The machine lacks something that is needed: a display, GL, or room on a disk."""


class OutOfMemoryError(BadInputError):
    """An input is too big for the free memory. Callers fall back as they do for a bad one."""

    status = 1


def check_memory(error: BaseException, task: str) -> None:
    """Raise OutOfMemoryError if this error means that memory ran out."""
    if isinstance(error, MemoryError) or getattr(error, "errno", None) == errno.ENOMEM:
        raise OutOfMemoryError(
            f"there is not enough memory to {task}; close other programs, or ask for less"
        ) from None


ErrorHandler = Callable[[BadInputError], None]
"""Called when an input is bad but has a default. If it returns, the caller uses the default."""


def refuse(error: BadInputError) -> None:
    """The ErrorHandler that allows no default."""
    raise error


def require(holds: object, otherwise: str) -> None:
    """Raise ValueError unless something holds. The reader that catches it adds the file's name."""
    if not holds:
        raise ValueError(otherwise)
