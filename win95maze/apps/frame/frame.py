"""The photo frame's app. It draws only while the picture is changing."""

import time
from collections.abc import Sequence

import moderngl
from msgspec.structs import replace

from win95maze.apps.frame.notices import Notice, NoticeOverlay, no_photos
from win95maze.apps.frame.remote import RemoteControl
from win95maze.apps.night import Night
from win95maze.apps.stage import Stage
from win95maze.desktop.display.display import Screen
from win95maze.desktop.display.input import InputEvent, Key
from win95maze.desktop.display.window import Window
from win95maze.desktop.idle.awake import AwakeHold
from win95maze.engine.sim.mode import Playback
from win95maze.engine.theme.look import Look
from win95maze.media.photos.loader import PhotoLoader
from win95maze.modes.screensaver.screensaver import Screensaver
from win95maze.settings.schema import Settings

_LONGEST_STEP = 0.25
_WAKING_SECONDS, _WAKING_LEVEL = 120, 0.35
"""A key brings the picture back in a black night: for so long, and so bright."""


class PhotoFrame:
    def __init__(self, window: Window, settings: Settings, look: Look, photos: PhotoLoader) -> None:
        self.finished = False
        self._window, self._folders, self._photos = window, settings.pictures or (), photos
        look = replace(look, photos=photos)
        walk = Screensaver(settings, look=look)
        self._stage = Stage(window.screen.gl, look, Playback(walk))
        self._remote, self._overlay = RemoteControl(walk, photos), NoticeOverlay(window.screen.gl)
        self._hold = AwakeHold(window)
        self._night, self._woken_for = Night.of(settings), 0.0
        self._lateness = 0.0
        self._appearance: object = None
        """All that the picture depends on, but for which photos have loaded."""
        self._is_drawn = False
        window.still = True

    def update(self, events: Sequence[InputEvent], elapsed: float) -> None:
        for event in events:
            if isinstance(event, Key) and event.down and not event.repeat:
                self._press(event.label)
        self._hold.update(self._window.is_fullscreen)
        self._follow_night(elapsed)
        if self._stage.dimming:
            self._advance(elapsed)
            scene = self._stage.scene()
            minute = self._stage.look.clock and time.time() // 60
            view = scene.camera, scene.height, scene.photos, scene.dimming
            appearance: object = view, minute, self._notices
        else:
            appearance = "black"
        if appearance != self._appearance or self._is_loading():
            self._appearance, self._is_drawn = appearance, False
            self._window.repaint()

    def draw(self, screen: Screen, target: moderngl.Framebuffer) -> None:
        self._is_drawn = True
        if self._stage.dimming:
            self._stage.draw(target, screen.size)
        if not (self._stage.dimming and self._photos.has_photos):
            target.clear()
        if self._stage.dimming:
            self._overlay.draw(self._notices, target, screen.size, self._stage.dimming)

    def close(self) -> None:
        self._hold.close()
        self._overlay.release()
        self._stage.close()

    @property
    def _notices(self) -> list[Notice]:
        if self._photos.has_photos:
            return self._remote.notices
        return [no_photos(self._folders, self._photos.passed_over), *self._remote.notices[-1:]]

    def _is_loading(self) -> bool:
        """Go on loading, and say whether that needs a frame to be drawn."""
        renderer = self._stage.renderer
        return bool(self._stage.dimming) and (renderer.is_busy or renderer.load_photos())

    def _press(self, key: str) -> None:
        was_black, self._woken_for = not self._stage.dimming, _WAKING_SECONDS
        if key == "escape" and not self._remote.is_asking:
            self.finished = True
        elif key == "f11":
            self._window.toggle_fullscreen()
        elif not was_black:  # Or Delete would hide a photo that nobody could see.
            self._remote.press(key)

    def _follow_night(self, elapsed: float) -> None:
        if self._night:
            self._woken_for -= elapsed
            dimming = self._night.dimming(self._stage.look.hour())
            is_woken = self._woken_for > 0 and not self._night.brightness
            self._stage.dimming = max(dimming, _WAKING_LEVEL * is_woken)

    def _advance(self, elapsed: float) -> None:
        """Time passes only once the last change has been seen, so a hidden frame waits."""
        self._lateness = min(self._lateness + elapsed, _LONGEST_STEP)
        if self._is_drawn:
            seconds, self._lateness = self._lateness, 0.0
            self._remote.update(seconds)
            is_ready = self._photos.has_photos and not self._stage.renderer.is_loading
            if is_ready and not self._remote.holds_the_walk:
                self._stage.playback.advance(seconds)
