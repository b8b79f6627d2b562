"""X servers: Xvfb, and Xorg's dummy driver for several monitors."""

import contextlib
import os
import shlex

from PIL import ImageGrab
from Xlib import X, display
from Xlib.protocol import event

from tests.rigs.rig import Rig
from tests.rigs.waiting import wait_for
from tests.tools import require

_DUMMY_CONFIG = """
Section "ServerFlags"
  Option "AutoAddDevices" "false"
  Option "AutoAddGPU" "false"
EndSection
Section "Device"
  Identifier "dummy"
  Driver "dummy"
  VideoRam 32768
EndSection
Section "Screen"
  Identifier "screen"
  Device "dummy"
  DefaultDepth 24
  SubSection "Display"
    Depth 24
    Virtual 2048 1536
  EndSubSection
EndSection
"""


class XServer(Rig):
    def serve(self, *command):
        require(command[0], "xdotool")
        read_end, write_end = os.pipe()
        options = ("-displayfd", write_end, "-noreset", "-nolisten", "tcp")
        self.server = self.start(*command, *options, pass_fds=[write_end])
        os.close(write_end)
        with os.fdopen(read_end) as pipe:
            number = pipe.readline().strip()
        assert number, self.server.output
        self.name = self.variables["DISPLAY"] = f":{number}"

    def start_window_manager(self):
        require("openbox")
        ready = self.folder / "openbox-is-ready"
        self.start("openbox", "--sm-disable", "--startup", shlex.join(["touch", str(ready)]))
        wait_for(ready.exists, "openbox")

    def xdotool(self, *words):
        return self.run("xdotool", *words).strip()

    def windows(self):
        """The ids of our windows that are showing."""
        found = self.run("xdotool", "search", "--onlyvisible", "--class", "win95maze", check=False)
        return [int(word) for word in found.split()]

    def window(self):
        """Wait for our window, and give it the keyboard."""
        window = wait_for(self.windows, "a window")[0]
        self.xdotool("windowfocus", "--sync", window)
        return window

    def area(self, window):
        """(x, y, width, height) on the screen."""
        with self.connect() as connection:
            window = connection.create_resource_object("window", window)
            corner = connection.screen().root.translate_coords(window, 0, 0)
            geometry = window.get_geometry()
            return corner.x, corner.y, geometry.width, geometry.height

    def screenshot(self, where=None):
        """Of the whole screen, a window or an (x, y, width, height)."""
        image = ImageGrab.grab(xdisplay=self.name)
        if where is None:
            return image
        x, y, width, height = self.area(where) if isinstance(where, int) else where
        return image.crop((x, y, x + width, y + height))

    def connect(self):
        """A python-xlib connection, for a `with` statement."""
        return contextlib.closing(display.Display(self.name))

    def close_window(self, window):
        """Ask it to close, as a window manager does."""
        with self.connect() as connection:
            protocols, delete = map(connection.intern_atom, ("WM_PROTOCOLS", "WM_DELETE_WINDOW"))
            data = (32, [delete, X.CurrentTime, 0, 0, 0])
            message = event.ClientMessage(window=window, client_type=protocols, data=data)
            connection.send_event(window, message)
            connection.sync()

    def maximise(self, window):
        """Ask the window manager to."""
        with self.connect() as connection:
            names = ("", "_MAXIMIZED_VERT", "_MAXIMIZED_HORZ")
            state, *both = (connection.intern_atom(f"_NET_WM_STATE{name}") for name in names)
            data = (32, [1, *both, 2, 0])
            message = event.ClientMessage(window=window, client_type=state, data=data)
            connection.screen().root.send_event(message, X.SubstructureRedirectMask)
            connection.sync()

    def paint_desktop(self, colour):
        with self.connect() as connection:
            root = connection.screen().root
            root.change_attributes(background_pixel=int.from_bytes(bytes(colour)))
            root.clear_area()
            connection.sync()

    def blanking_timeout(self):
        with self.connect() as connection:
            return connection.get_screen_saver().timeout

    def saver_is_on(self):
        with self.connect() as connection:
            return connection.screen().root.screensaver_query_info().state == 1

    def pointer_is_hidden(self):
        with self.connect() as connection:
            connection.xfixes_query_version()
            image = connection.xfixes_get_cursor_image(connection.screen().root)
            return not any(pixel >> 24 for pixel in image.cursor_image)

    def set_monitor(self, index, area, *more, rate=None):
        """Plug in or move one of the dummy driver's monitors; unplug it with None."""
        require("xrandr")
        output = f"DUMMY{index}"
        if area is None:
            self.run("xrandr", "--output", output, "--off")
            return
        x, y, width, height = area
        mode = f"{width}by{height}at{rate}"
        megahertz = rate * (width + 24) * (height + 3) / 1e6 if rate else 20
        timings = (megahertz, *range(width, width + 32, 8), *range(height, height + 4))
        self.run("xrandr", "--newmode", mode, *timings, check=False)  # It may be there already.
        self.run("xrandr", "--addmode", output, mode)
        self.run("xrandr", "--output", output, "--mode", mode, "--pos", f"{x}x{y}", *more)


@contextlib.contextmanager
def xvfb(folder, size=(640, 480)):
    with XServer(folder) as rig:
        rig.serve("Xvfb", "-screen", "0", "{}x{}x24".format(*size))
        yield rig


@contextlib.contextmanager
def xorg(folder):
    (folder / "dummy.conf").write_text(_DUMMY_CONFIG)
    with XServer(folder) as rig:
        rig.serve(
            "Xorg", "-config", folder / "dummy.conf", "-logfile", folder / "Xorg.log", "-novtswitch"
        )
        yield rig


def host_window(connection, area):
    """A mapped window like the one that a screensaver host makes."""
    wanted = X.KeyPressMask | X.ButtonPressMask | X.PointerMotionMask
    root = connection.screen().root
    window = root.create_window(*area, 0, X.CopyFromParent, background_pixel=0, event_mask=wanted)
    window.map()
    connection.sync()
    return window
