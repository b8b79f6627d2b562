"""What a game must provide: its Rules, and a Game for each time that it is played."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, Protocol

import msgspec
from msgspec.structs import replace
from PIL import Image

from win95maze.base.errors import BadInputError
from win95maze.engine.maze.grid import Cell
from win95maze.engine.sim.controls import Controls
from win95maze.engine.sim.events import Event, Events
from win95maze.engine.sim.mode import TICKS_PER_SECOND, Mode, phase_at
from win95maze.engine.sim.scene import Colour, Vector
from win95maze.engine.theme.look import Look
from win95maze.engine.theme.meshes import Mesh
from win95maze.engine.theme.theme import Theme
from win95maze.media.look import load_look
from win95maze.modes.games.medals import Measure, Medal
from win95maze.modes.games.setup import Setup
from win95maze.settings.schema import MAX_SIDE, Settings, spell

_NOTICE_TICKS = 2 * TICKS_PER_SECOND
ImportedSave = tuple[msgspec.Struct, Settings, str]
"""Another program's saved game as one of ours: its state, its settings and its score key."""


class Notice(msgspec.Struct, frozen=True):
    text: str
    colour: Colour


class GameClock(msgspec.Struct):
    """A game's timer, and what has just happened: its events, and a notice to show."""

    ticks: int = 0
    """The time played, from the first key. It stops while the player can't move."""
    age: int = 0
    """The time since the start. It never stops, so animation goes on after the game ends."""
    notice: Notice | None = None
    notice_at: int = 0
    events: Events = ()
    """The events of this tick."""

    def tick(self, playing: bool, *, pressed: bool = True) -> None:
        """`pressed` says that a key is moving the player, which starts the timer."""
        self.ticks += playing and (pressed or self.ticks > 0)
        self.age += 1
        self.events = ()
        if self.age - self.notice_at >= _NOTICE_TICKS:
            self.notice = None

    def emit(self, event: Event) -> None:
        self.events += (event,)

    def announce(self, text: str, colour: Colour) -> None:
        self.notice, self.notice_at = Notice(text, colour), self.age

    def phase(self, fraction: float) -> float:
        return phase_at(self.age + fraction)

    def seconds(self, fraction: float) -> float:
        """The time since the start, as `Scene.age`."""
        return (self.age + fraction) / TICKS_PER_SECOND


def time_text(ticks: int) -> str:
    minutes, tenths = divmod(ticks * 10 // TICKS_PER_SECOND, 600)
    return f"{minutes}:{tenths / 10:04.1f}"


class Result(msgspec.Struct, frozen=True):
    """What the last screen shows."""

    headline: str
    remark: str
    figures: Mapping[str, str]
    score: int
    par: int | None = None
    """The score to measure it against, if the game works that out for itself."""
    best_route: Sequence[Cell] = ()
    """The route that earns that par, if it is not the autopilot's."""
    medals: Mapping[Medal, int] | None = None
    """The worst score that earns each medal, best first, if the game has limits of its own."""


class Target(msgspec.Struct, frozen=True):
    """What the player is looking for. The HUD points to it while it is out of sight."""

    name: str
    position: Vector


class Chart(msgspec.Struct, frozen=True):
    """A map of a maze of blocks, which the HUD draws beside the view."""

    rows: Sequence[bytes]
    """A character for each block. `#` is a wall."""
    colours: Mapping[str, tuple[int, int, int]]
    """For each character."""
    legend: Mapping[str, str]
    """The characters that need explaining, each under its caption."""
    labels: Mapping[Cell, str]
    """Text to write on some blocks."""


class Game(Mode, Protocol):
    """A game under way: a Mode, with what the HUD, the ending and a save need."""

    @property
    def clock(self) -> GameClock: ...

    @property
    def chart(self) -> Chart | None: ...

    @property
    def target(self) -> Target | None: ...

    def autopilot(self) -> Controls:
        """What a player who knew the way would do in the next tick."""

    def readouts(self) -> Mapping[str, str]:
        """The HUD's labels and values."""

    def result(self) -> Result:
        """Call it once there is an outcome."""

    def saved(self) -> msgspec.Struct:
        """The state to save. Call it while there is no outcome."""


class Rules(msgspec.Struct, frozen=True, kw_only=True):
    """All that the rest of the program knows of a game. Each game's file has one, named RULES."""

    name: str
    """As typed after `win95maze play`, and as stored in saves and scores."""
    tagline: str
    goal: str
    keys: Mapping[str, str]
    options: Sequence[str]
    """The settings on its start screen."""
    icon: str
    """16 rows of 16 letters, as `Canvas.icon` takes them."""
    measure: Measure
    begin: Callable[[Setup], Game]
    par_keys: Callable[[Any], Controls] = lambda game: game.autopilot()
    """The next tick's keys in the game that sets the par, and draws the best route."""
    coded_options: Sequence[str] = ()
    """The options that shape the maze or the rules. Codes hold them in order, so add at the end."""
    ladder: Sequence[Mapping[str, object]] = ()
    """Levels that grow harder, each a seed and some options. Wins are stored by level number."""
    aid: str = ""
    """The option, such as the map, that `Action.AID` toggles. Using it changes the score key."""
    score_key: Callable[[Setup], str]
    """Which table of best scores a game belongs in. Keys are stored, so they must never change."""
    save: type[msgspec.Struct]
    """The type of its saved state, which has a field `maze`."""
    resume: Callable[[Any, Settings], Game]
    """Continue from a `save` whose maze is valid. Raises ValueError if the rest is not."""
    import_save: Callable[[bytes, Path, Settings], ImportedSave | None] = lambda *_: None
    """Read another program's saved game. None if the file is not one."""
    look: Mapping[str, str] = {}
    """The theme or textures to use unless the user has chosen some."""
    screensaver_look: bool = False
    """Whether the user's photos, model, props and 1995 screen apply. They can mislead a player."""
    images: Callable[[Settings], Mapping[str | Path, Image.Image]] = lambda _: {}
    meshes: Callable[[Settings], Mapping[str, Mesh]] = lambda _: {}
    """These two load the user's files for this game, by the names that its scenes use."""
    sides: tuple[int, int] = (2, MAX_SIDE)
    """The shortest and the longest side that `size` may have."""
    implied_by_size: Mapping[str, str] = {}
    """Options that a `--size` flag implies, for a game that would otherwise ignore the size."""
    plays_files: bool = True
    """Whether it takes `--maze`."""
    movement: Literal["steps", "first person", "third person"] = "steps"

    @property
    def title(self) -> str:
        return self.name.capitalize()

    def check_size(self, size: tuple[int, int]) -> None:
        least, most = self.sides
        if not least <= min(size) <= max(size) <= most:
            raise BadInputError(
                f"--size must be from {least} to {most} a side for {self.name}, not {spell(size)}"
            )

    def adapt(self, settings: Settings) -> Settings:
        """The settings with this game's own look filled in, and their size brought into range."""
        least, most = self.sides
        width, height = (max(least, min(side, most)) for side in settings.size)
        look = {} if settings.theme else self.look
        unset = {name: value for name, value in look.items() if getattr(settings, name) is None}
        return replace(settings, size=(width, height), **unset)

    def load_look(self, settings: Settings, *, export: bool = False) -> Look:
        """The settings' look, with this game's own images and meshes."""
        meshes, images = self.meshes(settings), self.images(settings)
        settings = replace(settings, clock=False)  # The time of day would cover the view.
        if not self.screensaver_look:
            settings = replace(
                settings, solid_model=None, pictures=None, retro=False, aspect="fill"
            )
        look = load_look(settings, export=export)
        return replace(
            look,
            themes=tuple(map(self._undisguised, look.themes)),
            images={**look.images, **images},
            meshes={**look.meshes, **meshes},
        )

    def _undisguised(self, theme: Theme) -> Theme:
        """The theme, with no prop hidden from the player or disguised."""
        if not self.screensaver_look:
            return replace(theme, props={}, solid_colour=None)
        return replace(theme, props={name: shown for name, shown in theme.props.items() if shown})
