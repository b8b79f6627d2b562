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
_SCREEN_SHARE = 0.985


class Tour:
    """Stops at each of a placement's photos, for as long as there are photos to be had."""

    def __init__(
        self, placement: PhotoPlacement, photos: PhotoSource, seconds: float | None = None
    ) -> None:
        """Each stay lasts so many `seconds`, or else in keeping with the walk to it."""
        self._placement, self._photos = placement, photos
        self._ticks = seconds and round(seconds * TICKS_PER_SECOND)
        self.number = placement.reached
        """The last photo that was stopped at or passed over."""
        self._approaching: int | None = None
        self._ticks_on_the_way = 0
        self._stay: Waiting | None = None
        """The camera's latest wait before a photo."""
        self._zoom_length = 1
        """How much of the stay each zoom takes."""
        self._shape_before: float | None = None
        """That of the photo which `show` replaced. The zoom keeps to it while the new one loads."""

    @property
    def reached(self) -> int:
        return self._placement.reached

    def is_at_photo(self, camera: Body) -> bool:
        return camera.move is self._stay

    def show(self, number: int, camera: Body) -> None:
        """Begin the present stay again, zoomed in on another photo. The walk goes on from that."""
        self._shape_before = self._shape()
        self._placement.renumber(number - self.number)
        self.number, camera.progress = number, self._zoom_length + camera.pace

    def intent(self, stance: Stance) -> Intent | None:
        side, number = self._placement.in_cell.get(stance.cell, (NORTH, self.number))
        if number <= self.number:
            return None
        if not self._photos.has_photos:
            self.number, self._ticks_on_the_way = number, 0
            return None
        self._approaching = number
        # Long enough that, at any speed, most of the time is spent before a photo.
        ticks = min(max(_SHORTEST_STAY, 3 * self._ticks_on_the_way), _LONGEST_STAY)
        return Intent(facing=side, wait_ticks=int(self._ticks or ticks))

    def follow(self, camera: Body, let_go: bool) -> None:
        self._placement.follow(camera, let_go)
        if self._approaching is not None and isinstance(camera.move, Waiting):
            self.number, self._stay, self._ticks_on_the_way = self._approaching, camera.move, 0
            self._zoom_length = min(_ZOOM_TICKS * camera.pace, camera.move.length // 4)
            self._shape_before = None
        self._approaching = None
        if not self.is_at_photo(camera):
            self._ticks_on_the_way += 1
        elif let_go or not self._photos.has_photos:
            self._cut_short(camera)
        elif self._must_wait(camera):
            camera.progress = max(camera.progress - camera.pace, camera.pace)

    def add_to(self, scene: Scene, move: Move, done: float) -> Scene:
        # The last one is still in sight as the camera turns away from it.
        stops = range(max(self.number, 0), self.number + 2)
        scene = self._placement.add_to(scene, move, done, stops)
        if move is not self._stay:
            return scene
        from_an_end = min(done, 1 - done) * move.length
        if from_an_end <= 0 or not (shape := self._shape()):
            return scene
        # The wall is half a cell away, so the slopes of a photo's edges are its width and height.
        across, up = (side / _SCREEN_SHARE for side in photo_size(shape))
        close_up = CloseUp(across, up, smoothly(min(from_an_end / self._zoom_length, 1)))
        return replace(scene, camera=replace(scene.camera, close_up=close_up))

    def _shape(self) -> float | None:
        return self._photos.shape(self._placement.monitor, self.number) or self._shape_before

    def _must_wait(self, camera: Body) -> bool:
        """Whether this photo is late, or it is time to zoom out and the next one is."""
        monitor, photos = self._placement.monitor, self._photos
        if photos.is_loading(monitor, self.number) and not photos.shape(monitor, self.number):
            return True
        overdue = camera.progress - (camera.move.length - self._zoom_length)
        return 0 < overdue <= camera.pace and photos.is_loading(monitor, self.number + 1)

    def _cut_short(self, camera: Body) -> None:
        """Skip to where the zoom out begins, unless the zoom in is under way."""
        if not self._shape() or camera.progress > self._zoom_length:
            camera.progress = max(camera.progress, camera.move.length - self._zoom_length)


def photo_guide(
    round: Round, settings: Settings, mazes: Mazes, photos: PhotoSource, first: int = 0
) -> PhotoPlacement | Tour:
    """The Guide that shows photos in a round that has just begun, from the one numbered `first`."""
    maze, dice = round.maze, mazes.dice(round.number, "route")
    twin = make_walker(settings.walker, maze, maze.start, dice)  # It goes where the camera will.
    placement = PhotoPlacement(maze, twin, first, mazes.monitor)
    if settings.walker == "tour":
        return Tour(placement, photos, settings.photo_seconds)
    return placement
