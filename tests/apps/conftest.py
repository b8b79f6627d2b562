import contextlib

import pytest

from tests.apps.panel_visit import Visit
from win95maze.apps.panel.dialog import WINDOW_SIZE
from win95maze.desktop.display.headless import Headless


@pytest.fixture
def visit(tmp_path):
    with contextlib.ExitStack() as stack:

        def open_dialog(text="seed = 3\n", size=WINDOW_SIZE):
            (tmp_path / "config.toml").write_text(text)
            made = Visit(stack.enter_context(Headless(size)), tmp_path / "config.toml")
            stack.callback(made.dialog.close)
            return made

        yield open_dialog
