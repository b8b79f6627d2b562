"""Textures of the user's photos, loaded at the sizes that the view needs and freed after."""

from collections import deque
from collections.abc import Sequence

import moderngl

from win95maze.engine.render.textures import MipChain
from win95maze.engine.sim.scene import Photos
from win95maze.engine.theme.photo_source import Photo, PhotoSource, Size

_Key = tuple[int, Size]
"""A photo's number, and the pixels that it must fit in."""

_FAR, _NEAR = (256, 216), (1024, 864)
_SPARES = 6
"""How many are kept after they are last wanted, since a walker often comes back."""
_STRIP_BYTES = 2**20
_FADE_FRAMES = 15


class _Upload:
    """A photo on its way into GL, a strip at a time, so that no frame is late for it."""

    def __init__(self, gl: moderngl.Context, photo: Photo) -> None:
        levels = [gl.texture(size, 4) for size, _ in photo.levels]
        self.image = MipChain(levels)
        self._strips = deque[tuple[moderngl.Texture, memoryview, tuple[int, int, int, int]]]()
        for texture, ((width, height), pixels) in zip(levels, photo.levels, strict=True):
            rows = max(_STRIP_BYTES // (4 * width), 1)
            for top in range(0, height, rows):
                strip = memoryview(pixels)[4 * width * top : 4 * width * (top + rows)]
                self._strips.append((texture, strip, (0, top, width, min(rows, height - top))))

    def step(self) -> bool:
        """Write a little more, and say whether that was the last."""
        room = _STRIP_BYTES // 2
        while self._strips and room > 0:
            texture, strip, place = self._strips.popleft()
            texture.write(strip, viewport=place)
            room -= len(strip)
        return not self._strips


class PhotoTextures:
    def __init__(self, gl: moderngl.Context, source: PhotoSource) -> None:
        """If the source blocks, a frame has all its photos, whatever frames came before it."""
        self._gl, self._source = gl, source
        self._loaded: dict[_Key, MipChain] = {}
        """The one that was wanted longest ago comes first."""
        self._uploads: dict[_Key, _Upload] = {}
        self._wanted: list[_Key] = []
        self._asked: set[tuple[int, int, Size]] = set()
        """The monitor and key of each photo that the source has yet to give."""
        self._full_size, self._longest_side = _NEAR, gl.info["GL_MAX_TEXTURE_SIZE"]
        self._ages: dict[int, int] = {}
        """For how many frames each photo has been there."""
        self._files: dict[int, object] = {}
        """What each number's textures are of."""
        self._outdated: list[MipChain] = []
        self._view: tuple[Photos, Sequence[int]] | None = None

    def begin(self, screen: Size) -> None:
        """Let go of what is no longer wanted. No recorded frame may be waiting to draw it."""
        fitting = min(screen[0], self._longest_side), min(screen[1], self._longest_side)
        self._full_size = fitting if screen[0] > _NEAR[0] or screen[1] > _NEAR[1] else _NEAR
        unwanted = [key for key in self._loaded if key not in self._wanted]
        spares = [key for key in unwanted if key[1] in (_NEAR, _FAR) and not self._source.blocking]
        if self._view and self._view[0].stops:  # A tour never comes back.
            spares = []
        self._outdated += map(self._loaded.pop, set(unwanted).difference(spares[-_SPARES:]))
        while self._outdated:
            self._outdated.pop().release()

    def update(self, photos: Photos, in_sight: Sequence[int], has_time: bool = False) -> None:
        """Ask for what this frame and the next few seconds need, and upload a little of it."""
        self._view, near = (photos, in_sight), set(photos.near)
        if not self._source.blocking:
            near.update(number for number, box in self._loaded if box == _NEAR)
        self._wanted = [(number, self._full_size) for number in photos.stops]
        for number in (*in_sight, *photos.near):
            key = number, _NEAR if number in near else _FAR
            if number not in photos.stops or key in self._loaded:  # It serves until the full one.
                self._wanted.append(key)
        self._drop_outdated(photos.monitor)
        asked = set()
        for key in dict.fromkeys(self._wanted):
            if key in self._loaded:
                self._loaded[key] = self._loaded.pop(key)
            elif key not in self._uploads:
                if photo := self._source.photo(photos.monitor, *key):
                    self._drop_outdated(photos.monitor)
                    self._files[key[0]] = self._source.files(photos.monitor, key[0])
                    self._uploads[key] = _Upload(self._gl, photo)
                else:
                    asked.add((photos.monitor, *key))
        self._cancel_all_but(asked)
        while self._uploads:
            key = next(iter(self._uploads))
            if self._uploads[key].step():
                self._loaded[key] = self._uploads.pop(key).image
            if not (self._source.blocking or has_time):
                break
        self._ages = {number: self._ages.get(number, 0) + 1 for number, _ in self._loaded}

    def go_on(self) -> bool:
        """Update again for the same view, and say whether a photo in it now looks different."""
        if not self._view:
            return False
        before = list(map(self.best, self._view[1]))
        self.update(*self._view, has_time=True)
        return before != list(map(self.best, self._view[1]))

    def best(self, number: int) -> tuple[MipChain, float] | None:
        """The largest loaded texture of a photo, and its opacity. One that comes late fades in."""
        for box in (self._full_size, _NEAR, _FAR):
            image = self._loaded.get((number, box))
            if image and not self._source.blocking:
                return image, min(self._ages[number] / _FADE_FRAMES, 1.0)
            if image and (number, box) in self._wanted:
                return image, 1.0
        return None

    def release(self) -> None:
        self._cancel_all_but(set())
        uploading = (each.image for each in self._uploads.values())
        for image in (*self._loaded.values(), *uploading, *self._outdated):
            image.release()

    def _drop_outdated(self, monitor: int) -> None:
        """Stop showing any photo whose number has gone to another."""
        self._files = {
            number: self._files[number]
            for number, _ in (*self._loaded, *self._uploads)
            if self._files[number] == self._source.files(monitor, number)
        }
        for key in [key for key in (*self._loaded, *self._uploads) if key[0] not in self._files]:
            is_whole = key in self._loaded
            self._outdated.append(
                self._loaded.pop(key) if is_whole else self._uploads.pop(key).image
            )

    def _cancel_all_but(self, asked: set[tuple[int, int, Size]]) -> None:
        """Cancel old requests, or the source would decode and keep photos that have gone by."""
        for request in self._asked - asked:
            self._source.cancel(*request)
        self._asked = asked
