"""PhotoSource: how the engine gets the user's photos, without knowing about their files."""

from typing import Protocol

import msgspec

Size = tuple[int, int]


class Photo(msgspec.Struct, frozen=True):
    """A decoded photo, with its frame and caption drawn round it."""

    levels: tuple[tuple[Size, bytes], ...]
    """Each size, the largest first and then its halvings, with premultiplied RGBA from the top."""


class PhotoSource(Protocol):
    """Gives out photos by number. Each monitor has its own, and its first is number 0."""

    @property
    def blocking(self) -> bool:
        """Whether each call waits for its photo, so that an export is the same every time."""

    @property
    def has_photos(self) -> bool:
        """False from when no photo can be had, as on an unplugged drive, until one can again."""

    def photo(self, monitor: int, number: int, box: Size, /) -> Photo | None:
        """Ask for a photo that fits in `box`. It is given once, and is None until it is ready."""

    def shape(self, monitor: int, number: int, /) -> float | None:
        """A photo's width over its height, or None until it has been decoded."""

    def files(self, monitor: int, number: int, /) -> object:
        """What a number was last given as. A photo that is hidden or lost gives up its number."""

    def is_loading(self, monitor: int, number: int, /) -> bool:
        """Whether a photo has been asked for, and has yet to be given."""

    def cancel(self, monitor: int, number: int, box: Size, /) -> None:
        """Drop a request that is no longer wanted."""

    def mark_shown(self, number: int, /) -> None:
        """Note that monitor 0 has shown this photo, so that the next run goes on from it."""

    def close(self) -> None: ...
