"""The Soundtrack: it listens to one Playback at a time, and tells a Speaker what to play."""

from collections.abc import Sequence

from win95maze.engine.sim.events import Event
from win95maze.engine.sim.mode import Playback
from win95maze.engine.theme.look import Look
from win95maze.sound.ambience import Ambience
from win95maze.sound.message import Message
from win95maze.sound.speaker import Speaker

_UPDATE_SECONDS = 0.045
"""How often the loops' levels are sent. Every frame would cost more, and sound no different."""


class Soundtrack:
    def __init__(self, speaker: Speaker) -> None:
        self.speaker = speaker
        self._playback: Playback | None = None
        self._ambience = Ambience()
        self._waited = 0.0

    def follow(self, playback: Playback, look: Look, elapsed: float) -> None:
        """Play a Playback's sounds. Call this at every frame."""
        if playback is not self._playback:
            self.silence()
            self._playback, self._ambience = playback, Ambience()
            playback.listener = self._play
        self._waited += elapsed
        if self._waited >= _UPDATE_SECONDS:
            scene = playback.scene()
            levels = self._ambience.levels(scene, look.theme_of(scene.round), self._waited)
            # The last tune of a game plays alone.
            self.speaker.send(Message(levels={} if playback.mode.outcome else levels))
            self._waited = 0.0

    def silence(self) -> None:
        """Stop every sound at once, until the next `follow`."""
        if self._playback:
            self._playback.listener = None
            self._playback = None
            self.speaker.send(Message(silence=True))

    def _play(self, events: Sequence[Event]) -> None:
        self.speaker.send(Message(events=tuple(event.name for event in events)))
