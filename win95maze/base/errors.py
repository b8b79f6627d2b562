"""The errors that a user sees: a line or two with the cause and the remedy, and an exit status."""

from collections.abc import Callable


class MazeError(Exception):
    """An error that is shown as a message, and ends the program with `status`."""

    status = 1


class BadInputError(MazeError):
    """An option or a file is wrong."""

    status = 2


class MachineError(MazeError):
    """This machine can't do it: no display, no GL, a full disk."""


ErrorHandler = Callable[[BadInputError], None]
"""What to do about bad input that has a fallback. If it returns, the caller falls back."""


def refuse(error: BadInputError) -> None:
    raise error


def require(holds: object, otherwise: str) -> None:
    """Raise ValueError unless something holds. The reader that catches it adds the file's name."""
    if not holds:
        raise ValueError(otherwise)
