import pytest

from tests.rigs.pictures import levels
from win95maze.desktop.display.headless import Headless
from win95maze.engine.render.renderer import Renderer

UNDRAWN = (1.0, 0.0, 1.0)


@pytest.fixture
def studio():
    """`studio(look, size)` gives a function from a scene to its pixels, drawn by real GL.

    With `gpu=True` it is drawn the way that a GPU would be asked to.
    """
    opened = []

    def open_with(look, size=(320, 180), gpu=False):
        close()
        screen = Headless(size).__enter__()
        renderer = Renderer(screen.gl, look, gpu)
        opened.append(screen)

        def shoot(scene):
            target = screen.activate()
            target.clear(*UNDRAWN)
            renderer.draw(scene, target, (0, 0, *size))
            assert screen.gl.error == "GL_NO_ERROR"
            return levels(screen.read())

        return shoot

    def close():
        while opened:
            opened.pop().__exit__()

    yield open_with
    close()
