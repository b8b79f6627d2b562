"""The photo tour: a Guide that stops the camera at each photo, and zooms in on it."""

from msgspec.structs import replace

from win95maze.engine.maze.grid import NORTH
from win95maze.engine.sim.mode import TICKS_PER_SECOND
from win95maze.engine.sim.moves import Move, Stance, Waiting, smoothly
from win95maze.engine.sim.scene import CloseUp, Scene, photo_size
from win95maze.engine.sim.state_machine import Body, Intent
from win95maze.engine.sim.walkers import make_walker
from win95maze.engine.theme.photo_source import PhotoSource
from win95maze.modes.screensaver.mazes import Mazes
from win95maze.modes.screensaver.photo_placement import PhotoPlacement
from win95maze.modes.screensaver.round import Round
from win95maze.settings.schema import Settings

_SHORTEST_STAY, _LONGEST_STAY = 7 * TICKS_PER_SECOND, 60 * TICKS_PER_SECOND
_ZOOM_TICKS = round(0.8 * TICKS_PER_SECOND)
_SCREEN_SHARE = 0.97


class Tour:
    """Stops at each of a placement's photos, for as long as there are photos to be had."""

    def __init__(self, placement: PhotoPlacement, photos: PhotoSource) -> None:
        self._placement, self._photos = placement, photos
        self._last = placement.reached
        """The last photo that was stopped at or passed over."""
        self._approaching: int | None = None
        self._ticks_on_the_way = 0
        self._stay: Waiting | None = None
        """The camera's latest wait before a photo."""
        self._zoom_begins, self._zoom_length = 0, 1
        """How far into the stay the zoom begins, and how much of the stay it takes."""

    @property
    def reached(self) -> int:
        return self._placement.reached

    def intent(self, stance: Stance) -> Intent | None:
        side, number = self._placement.in_cell.get(stance.cell, (NORTH, -1))
        if number <= self._last:
            return None
        if not self._photos.has_photos:
            self._last, self._ticks_on_the_way = number, 0
            return None
        self._approaching = number
        # Long enough that, at any speed, most of the time is spent before a photo.
        ticks = min(max(_SHORTEST_STAY, 3 * self._ticks_on_the_way), _LONGEST_STAY)
        return Intent(facing=side, wait_ticks=ticks)

    def follow(self, camera: Body, let_go: bool) -> None:
        self._placement.follow(camera, let_go)
        if self._approaching is not None and isinstance(camera.move, Waiting):
            self._last, self._stay, self._ticks_on_the_way = self._approaching, camera.move, 0
            self._zoom_begins, self._zoom_length = 0, _ZOOM_TICKS * camera.pace
        self._approaching = None
        if camera.move is not self._stay:
            self._ticks_on_the_way += 1
            return
        if not self._photos.blocking and not self._shape():  # Or a late photo would come as a cut.
            self._zoom_begins = camera.progress
        if let_go or not self._photos.has_photos:
            self._cut_short(camera)

    def add_to(self, scene: Scene, move: Move, done: float) -> Scene:
        if move is not self._stay:
            return self._placement.add_to(scene, move, done, stops=(self._last + 1,))
        scene = self._placement.add_to(scene, move, done, stops=(self._last, self._last + 1))
        from_an_end = min(done * move.length - self._zoom_begins, (1 - done) * move.length)
        if from_an_end <= 0 or not (shape := self._shape()):
            return scene
        # The wall is half a cell away, so the slopes of a photo's edges are its width and height.
        across, up = (side / _SCREEN_SHARE for side in photo_size(shape))
        close_up = CloseUp(across, up, smoothly(min(from_an_end / self._zoom_length, 1)))
        return replace(scene, camera=replace(scene.camera, close_up=close_up))

    def _shape(self) -> float | None:
        return self._photos.shape(self._placement.monitor, self._last)

    def _cut_short(self, camera: Body) -> None:
        """Skip to where the zoom out begins, unless the zoom in is under way."""
        if not self._shape() or camera.progress > self._zoom_begins + self._zoom_length:
            camera.progress = max(camera.progress, camera.move.length - self._zoom_length)


def photo_guide(
    round: Round, settings: Settings, mazes: Mazes, photos: PhotoSource, first: int = 0
) -> PhotoPlacement | Tour:
    """The Guide that shows photos in a round that has just begun, from the one numbered `first`."""
    maze, dice = round.maze, mazes.dice(round.number, "route")
    twin = make_walker(settings.walker, maze, maze.start, dice)  # It goes where the camera will.
    placement = PhotoPlacement(maze, twin, first, mazes.monitor)
    return Tour(placement, photos) if settings.walker == "tour" else placement
