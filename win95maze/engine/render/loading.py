"""Loading a theme in small steps, so that the screensaver's frames keep coming meanwhile."""

from collections.abc import Callable, Iterator

import moderngl
from msgspec.structs import replace

from win95maze.engine.render.materials import Materials
from win95maze.engine.render.painter import MazePainter
from win95maze.engine.render.shaders import Frame
from win95maze.engine.render.view import RenderSetup, View
from win95maze.engine.sim.scene import POLYHEDRA, Scene, Solid, Sprite, ahead

_SECONDS_A_FRAME = 0.012
_ONE_PIXEL = 0, 0, 1, 1


class ThemeLoader:
    """Makes the painter of a setup's theme. It owns the painter, even once that is ready."""

    def __init__(self, gl: moderngl.Context, setup: RenderSetup, gpu: bool) -> None:
        self.theme, self._gl, self._gpu = setup.theme, gl, gpu
        self._materials = Materials(gl, setup.look, setup.theme, "MODERN" in setup.features, gpu)
        self._painter: MazePainter | None = None
        self._steps: Iterator[None] | None = None
        self._is_time_up: Callable[[], bool] = lambda: False

    def load(self, scene: Scene, setup: RenderSetup, target: moderngl.Framebuffer) -> MazePainter:
        """Load it all now. Only modern shaders on a software renderer are worth rehearsing."""
        rehearses = "MODERN" in setup.features and setup.look.is_live and not self._gpu
        for _ in self._all_steps(scene, setup, target) if rehearses else self._make_painter(setup):
            pass
        assert self._painter
        return self._painter

    def go_on(
        self, scene: Scene, setup: RenderSetup, target: moderngl.Framebuffer
    ) -> MazePainter | None:
        """Load for part of a frame's time, and give the painter if it is then ready."""
        self._steps = self._steps or self._all_steps(scene, setup, target)
        now = setup.look.stopwatch
        assert now, "only a live look is loaded in steps"
        deadline = now() + _SECONDS_A_FRAME
        self._is_time_up = lambda: now() > deadline
        return None if any(self._is_time_up() for _ in self._steps) else self._painter

    def release(self) -> None:
        self._steps = None
        if self._painter:
            self._painter.release()
        self._materials.release()

    def _make_painter(self, setup: RenderSetup) -> Iterator[None]:
        yield from self._materials.load()
        self._painter = MazePainter(self._gl, setup.look, self.theme, self._materials, self._gpu)

    def _all_steps(
        self, scene: Scene, setup: RenderSetup, target: moderngl.Framebuffer
    ) -> Iterator[None]:
        yield from self._make_painter(setup)
        assert self._painter
        yield from self._painter.load(scene, setup)
        target.use()  # Baking has left its own framebuffer in use, and released it.
        # A driver finishes compiling a shader only as it first draws with it.
        for rehearsal in _rehearsals(scene, self.theme.sky and not setup.overhead):
            frame: Frame = []
            self._painter.begin(scene, setup, at_once=False)
            target.viewport = _ONE_PIXEL  # A frame clears the viewport that it was recorded with.
            self._painter.record(frame, rehearsal, View.of(rehearsal, setup), target)
            played = 0
            while played < len(frame):
                yield
                played = self._play_unseen(frame, played, target)
            yield

    def _play_unseen(self, frame: Frame, played: int, target: moderngl.Framebuffer) -> int:
        """Play a frame from its start on one pixel, until the time is up. Say how far it got.

        That is always farther than the calls that were `played` before.
        """
        gl = self._gl
        target.viewport = _ONE_PIXEL
        target.use()
        gl.enable_only(moderngl.NOTHING)
        gl.blend_func = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA
        for call in frame[:played]:
            call()
        for call in frame[played:]:
            call()
            played += 1
            if self._is_time_up():
                break
        target.depth_mask, gl.front_face = True, "ccw"
        gl.finish()  # Or llvmpipe would queue each try, in memory that it never gives back.
        return played


def _rehearsals(scene: Scene, has_crane: bool) -> Iterator[Scene]:
    """Scenes that each need a little more of what a round is drawn with than the last."""
    (east, south), pose = ahead(scene.pose.heading), scene.pose
    place = pose.x + 0.35 * east, 0.3, pose.y + 0.35 * south
    bare = replace(scene, photos=None, sprites=(), solids=())
    yield from (replace(bare, height=height) for height in (0.0, 1.0))
    yield replace(bare, height=1.0, sprites=[Sprite("rat", place, 0.1)])
    yield from (replace(bare, height=1.0, solids=[Solid(mesh, place, 0.1)]) for mesh in POLYHEDRA)
    yield from (replace(each, height=0.2, photos=None) for each in (bare, scene))
    if has_crane:
        yield replace(bare, height=1.0, crane=0.5)
