"""`win95maze settings` in a real window, worked by xdotool."""

import contextlib
import shutil
import tomllib

import numpy as np
import pytest
from Xlib import X, Xatom
from Xlib.protocol import event

from tests.apps.panel_visit import GLASS
from tests.rigs import x11
from tests.rigs.pictures import share_of, shows_maze, wait_for_moving_maze
from tests.rigs.processes import children_running
from tests.rigs.waiting import wait_for
from win95maze.apps.panel.dialog import WINDOW_SIZE
from win95maze.base.folders import config_file
from win95maze.base.identity import ICON_FILE

NAVY = (0, 0, 128)
MINE = "# Mine\nseed = 3  # the good one\nlater = true\n"
# In the pixels of scale 1, from the dialog's corner.
LOOK_TAB, FIRST_ARROW, ROW_PITCH = (213, 38), (292, 70), 15
RIGHT, BUTTONS = WINDOW_SIZE[0] - 580, WINDOW_SIZE[1] - 70
OK, CANCEL, DEFAULTS = ((RIGHT - back, BUTTONS) for back in (210, 128, 350))
CLOSE_BOX = RIGHT - 13, 12


class Desk:
    def __init__(self, rig, scale):
        self.rig, self.scale = rig, scale
        with rig.connect() as connection:
            resources = f"Xft.dpi:\t{96 * scale}\n".encode()
            root = connection.screen().root
            root.change_property(Xatom.RESOURCE_MANAGER, Xatom.STRING, 8, resources)
            connection.sync()
        config_file().parent.mkdir(parents=True)
        config_file().write_text(MINE)
        self.process = rig.win95maze("settings")
        self.window = rig.window()
        wait_for(lambda: share_of(self.picture(), NAVY), "the title bar")
        top, left = np.argwhere((np.asarray(self.picture()) == NAVY).all(axis=2))[0]
        self.corner = left - 3 * scale, top - 3 * scale

    def picture(self):
        return self.rig.screenshot(self.window)

    def view(self):
        return self.picture().crop([edge * self.scale for edge in GLASS])

    def click(self, x, y):
        x, y = self.corner[0] + x * self.scale, self.corner[1] + y * self.scale
        self.rig.xdotool("mousemove", "--window", self.window, x, y, "click", 1)

    def saved(self):
        self.process.ends()
        assert not list(self.rig.folder.glob("*.ini"))
        return config_file().read_text()


@pytest.fixture
def desk(tmp_path):
    with contextlib.ExitStack() as stack:

        def open_dialog(scale=1, screen=None):
            screen = screen or (1000 * scale, 520 * scale)
            return Desk(stack.enter_context(x11.xvfb(tmp_path, screen)), scale)

        yield open_dialog


@pytest.mark.parametrize("scale", [1, 2])
def test_the_mouse_changes_the_theme_live_and_saves_it(desk, scale):
    desk = desk(scale)
    assert desk.picture().size == (WINDOW_SIZE[0] * scale, WINDOW_SIZE[1] * scale)
    wait_for_moving_maze(desk.view)
    desk.click(*LOOK_TAB)
    desk.click(*FIRST_ARROW)
    desk.click(150, FIRST_ARROW[1] + 4 + 12 * ROW_PITCH)
    wait_for(lambda: np.median(desk.view()) < 20 and not shows_maze(desk.view()), "neon")
    desk.click(*OK)
    assert desk.saved() == MINE + 'theme = "neon"\n'


@pytest.mark.parametrize("scale", [1, 2])
def test_the_keyboard_does_it_all(desk, scale):
    desk = desk(scale)
    desk.rig.xdotool("key", "Right", "Tab", "Tab")
    desk.rig.xdotool("type", "20x9")
    desk.rig.xdotool(
        "key", "Tab", "Down", "ctrl+Tab", *["Tab"] * 4, "End", "Tab", "space", "Return"
    )
    assert desk.saved().startswith(MINE)
    changed = {"size": "20x9", "generator": "kruskal", "speed": 10, "roll": False}
    assert tomllib.loads(desk.saved()) == tomllib.loads(MINE) | changed


@pytest.mark.parametrize("way_out", [CANCEL, CLOSE_BOX, "Escape"])
def test_cancel_saves_nothing(desk, way_out):
    desk = desk()
    desk.click(*DEFAULTS)
    if way_out == "Escape":
        desk.rig.xdotool("key", way_out)
    else:
        desk.click(*way_out)
    assert desk.saved() == MINE


def test_defaults_then_ok_keeps_what_is_not_ours(desk):
    desk = desk()
    desk.click(*DEFAULTS)
    desk.click(*OK)
    assert desk.saved() == MINE.replace("seed = 3  ", "")


def test_cut_and_paste_go_through_the_clipboard(desk):
    desk = desk()
    desk.rig.xdotool("key", "Right", *["Tab"] * 7, "ctrl+x", "shift+Tab", "ctrl+v")
    with desk.rig.connect() as connection:
        clipboard = connection.intern_atom("CLIPBOARD")
        wait_for(lambda: connection.get_selection_owner(clipboard), "the clipboard's owner")
    desk.rig.xdotool("key", "Return")
    assert tomllib.loads(desk.saved()) == {"later": True, "solids": 3}


def test_it_fits_a_small_monitor(desk):
    desk = desk(screen=(640, 480))
    wait_for(lambda: desk.picture().size == (640, 480), "the window to shrink")
    desk.click(*CANCEL)
    assert desk.saved() == MINE


def test_with_no_display_it_says_so(win95maze):
    assert "display" in win95maze("settings", status=1).stderr


def test_preview_fills_the_screen_with_the_unsaved_look_and_play_opens_the_games(desk):
    desk = desk()
    desk.rig.xdotool("key", "alt+s", "Down", "alt+p")
    wait_for(lambda: not share_of(desk.rig.screenshot(), (192, 192, 192)), "the preview")
    wait_for(lambda: np.median(shot := desk.rig.screenshot()) < 20 < np.max(shot), "neon")
    [preview] = children_running("--fullscreen", desk.process.pid)
    desk.rig.xdotool("key", "x")
    wait_for(lambda: not preview.is_running(), "the preview to end")
    desk.rig.window()
    desk.rig.xdotool("key", "Tab", "space")
    [games] = wait_for(lambda: set(desk.rig.windows()) - {desk.window}, "the games")
    [player] = children_running("play", desk.process.pid)
    desk.rig.close_window(games)
    wait_for(lambda: not player.is_running(), "the games to end")
    assert config_file().read_text() == MINE


def drop(rig, window, path):
    """Drag a file onto a window, as a file manager does by the XDND protocol."""
    with rig.connect() as connection:
        atom, source = connection.intern_atom, x11.host_window(connection, (0, 0, 1, 1))
        source.set_selection_owner(atom("XdndSelection"), X.CurrentTime)
        for name, data in (("Enter", [5 << 24, atom("text/uri-list")]), ("Drop", [0, 0])):
            data = (32, [source.id, *data, 0, 0])
            message = event.ClientMessage(window=window, client_type=atom(f"Xdnd{name}"), data=data)
            connection.send_event(window, message)
        while (asked := connection.next_event()).type != X.SelectionRequest:
            pass
        text = f"{path.as_uri()}\r\n".encode()
        asked.requestor.change_property(asked.property, asked.target, 8, text)
        fields = ("time", "requestor", "selection", "target", "property")
        answer = event.SelectionNotify(**{name: getattr(asked, name) for name in fields})
        connection.send_event(asked.requestor, answer)
        connection.next_event()  # XdndFinished.


def test_a_dropped_folder_is_used_and_the_window_has_our_icon(desk, tmp_path):
    folder = tmp_path / "Été 100%"
    folder.mkdir()
    shutil.copy(ICON_FILE, folder)
    desk = desk()
    facts = desk.rig.run("xprop", "-id", desk.window, "-notype", "-f", "_NET_WM_ICON", "32c")
    assert "_NET_WM_ICON = 64, 64," in facts and '"win95maze"' in facts
    drop(desk.rig, desk.window, folder)
    desk.rig.xdotool("key", "Return")
    assert tomllib.loads(desk.saved())["pictures"] == str(folder)
