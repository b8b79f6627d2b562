"""Turns an app's sound on and off, by the settings and the mute key. It is loaded only once on."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from win95maze.apps.stage import Stage
from win95maze.desktop.display.input import InputEvent, Key
from win95maze.settings.schema import Settings

if TYPE_CHECKING:
    from win95maze.sound.soundtrack import Soundtrack

_MUTE_KEY = Key("f8", True)
_NOTICE_SECONDS = 2.0


class SoundSwitch:
    def __init__(self, settings: Settings, *, usually: bool, lock: Path | None = None) -> None:
        """Sound is on if `usually`, unless the settings say. Apps sharing a `lock` take turns."""
        self._on = usually if settings.sound is None else settings.sound
        self._volume, self._lock = settings.volume, lock
        self._soundtrack: Soundtrack | None = None
        self._notice_left = 0.0

    @property
    def notice(self) -> str:
        """What to show for a moment after the mute key is pressed. It is empty otherwise."""
        if self._notice_left <= 0:
            return ""
        if not self._on:
            return "Sound off"
        if not self._soundtrack:
            return "The volume is 0"
        return "No sound device" if self._soundtrack.speaker.has_given_up else "Sound on"

    def update(self, events: Sequence[InputEvent], elapsed: float, stage: Stage | None) -> None:
        """Call it at each frame, with the stage to be heard, or None for silence."""
        self._notice_left -= elapsed
        for _ in range(events.count(_MUTE_KEY)):
            self._on, self._notice_left = not self._on, _NOTICE_SECONDS
            if self._soundtrack and self._soundtrack.speaker.has_given_up:
                self.close()  # Look again: a device may have been plugged in.
        if self._on and self._volume and not self._soundtrack:
            from win95maze.sound.soundtrack import Soundtrack
            from win95maze.sound.speaker import Speaker

            self._soundtrack = Soundtrack(Speaker(self._volume, self._lock))
        if not self._soundtrack:
            return
        if self._on and stage and not self._soundtrack.speaker.has_given_up:
            self._soundtrack.follow(stage.playback, stage.look, elapsed)
        else:
            self._soundtrack.silence()

    def close(self) -> None:
        if self._soundtrack:
            self._soundtrack.silence()
            self._soundtrack.speaker.close()
            self._soundtrack = None
