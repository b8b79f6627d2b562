"""The user's photos in GL: each at the sizes that the view needs, and only while it does."""

from collections import deque
from collections.abc import Sequence

import moderngl

from win95maze.engine.render.textures import MipChain
from win95maze.engine.sim.scene import Photos
from win95maze.engine.theme.photo_source import Photo, PhotoSource

_Box = tuple[int, int]
_Key = tuple[int, _Box]
"""A photo's turn, and the pixels that it must fit in."""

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
    def __init__(self, gl: moderngl.Context, gallery: PhotoSource, patient: bool) -> None:
        """With `patient`, a frame waits for its photos, and doesn't depend on those before it."""
        self._gl, self._gallery, self._patient = gl, gallery, patient
        self._loaded: dict[_Key, MipChain] = {}
        """The one that was wanted longest ago comes first."""
        self._uploads: dict[_Key, _Upload] = {}
        self._wanted: list[_Key] = []
        self._asked: set[tuple[int, int, _Box]] = set()
        """The lane and key of each photo that the gallery has yet to give."""
        self._close_up = _NEAR
        self._ages: dict[int, int] = {}
        """For how many frames each photo has been there."""

    def begin(self, screen: _Box) -> None:
        """Let go of what is no longer wanted. No recorded frame may be waiting to draw it."""
        self._close_up = screen if screen[0] > _NEAR[0] or screen[1] > _NEAR[1] else _NEAR
        unwanted = [key for key in self._loaded if key not in self._wanted]
        spares = [key for key in unwanted if key[1] in (_NEAR, _FAR) and not self._patient]
        for key in set(unwanted).difference(spares[-_SPARES:]):
            self._loaded.pop(key).release()

    def update(self, photos: Photos, in_sight: Sequence[int]) -> None:
        """Ask for what this frame and the next few seconds need, and upload a little of it."""
        if photos.lane == 0:
            self._gallery.mark_shown(photos.reached)
        near = set(photos.near)
        if not self._patient:
            near.update(turn for turn, box in self._loaded if box == _NEAR)
        self._wanted = [(turn, _NEAR if turn in near else _FAR) for turn in in_sight]
        self._wanted += [(turn, _NEAR) for turn in photos.near]
        self._wanted += [(turn, self._close_up) for turn in photos.stops]
        asked = set()
        for key in dict.fromkeys(self._wanted):
            if key in self._loaded:
                self._loaded[key] = self._loaded.pop(key)
            elif key not in self._uploads:
                if photo := self._gallery.photo(photos.lane, *key):
                    self._uploads[key] = _Upload(self._gl, photo)
                else:
                    asked.add((photos.lane, *key))
        self._cancel_all_but(asked)
        while self._uploads:
            key = next(iter(self._uploads))
            if self._uploads[key].step():
                self._loaded[key] = self._uploads.pop(key).image
            if not self._patient:
                break
        self._ages = {turn: self._ages.get(turn, 0) + 1 for turn, _ in self._loaded}

    def best(self, turn: int) -> tuple[MipChain, float] | None:
        """The largest that there is of a photo, and its opacity: a latecomer fades in."""
        for box in (self._close_up, _NEAR, _FAR):
            image = self._loaded.get((turn, box))
            if image and self._patient and (turn, box) in self._wanted:
                return image, 1.0
            if image and not self._patient:
                return image, min(self._ages[turn] / _FADE_FRAMES, 1.0)
        return None

    def release(self) -> None:
        self._cancel_all_but(set())
        for image in (*self._loaded.values(), *(each.image for each in self._uploads.values())):
            image.release()

    def _cancel_all_but(self, asked: set[tuple[int, int, _Box]]) -> None:
        """Or the gallery would decode photos that have gone by, and hold them for nobody."""
        for request in self._asked - asked:
            self._gallery.cancel(*request)
        self._asked = asked
