"""sway with no screen: headless outputs, or nested in an X server that gives it a pointer."""

import contextlib
import io
import json
import os
import tempfile
from pathlib import Path

from PIL import Image

from tests.rigs.rig import Rig
from tests.rigs.waiting import wait_for
from tests.tools import require

_NOBODY = 65534


class Sway(Rig):
    def serve(self, runtime, backend):
        require("sway", "swaymsg", "grim")
        self._served = runtime, backend
        (runtime / "config").write_text("xwayland disable\nswaybg_command -\ndefault_border none\n")
        user = {}
        if os.geteuid() == 0:  # sway refuses to run as root.
            user = {"user": _NOBODY, "group": _NOBODY, "extra_groups": ()}
            os.chown(runtime, _NOBODY, _NOBODY)
        self.variables["XDG_RUNTIME_DIR"] = str(runtime)
        env = {"WLR_RENDERER": "pixman", "WLR_LIBINPUT_NO_DEVICES": "1", **backend}
        # Unless it redraws everything, its screenshots come out grey.
        command = ("sway", "-Ddamage=rerender", "--config", runtime / "config")
        self.server = self.start(*command, env=env, cwd=runtime, **user)
        for variable, pattern in (("WAYLAND_DISPLAY", "wayland-?"), ("SWAYSOCK", "sway-ipc.*")):
            wait_for(lambda p=pattern: any(runtime.glob(p)) or self.server.poll(), "sway")
            assert self.server.poll() is None, self.server.output
            self.variables[variable] = str(next(runtime.glob(pattern)))
        wait_for(lambda: '"name"' in self.run("swaymsg", "-t", "get_outputs", check=False), "sway")

    def restart(self):
        self.server.terminate()
        self.server.wait()
        del self.variables["WAYLAND_DISPLAY"], self.variables["SWAYSOCK"]
        self.serve(*self._served)

    def command(self, text):
        self.run("swaymsg", "--", text)

    def outputs(self):
        """The names of those that are on."""
        outputs = json.loads(self.run("swaymsg", "-t", "get_outputs"))
        return sorted(output["name"] for output in outputs if output["active"])

    def windows(self):
        """Ours, as sway describes them."""

        def search(node):
            if node.get("app_id") == "win95maze":
                yield node
            for child in node["nodes"] + node["floating_nodes"]:
                yield from search(child)

        return list(search(json.loads(self.run("swaymsg", "-t", "get_tree"))))

    def screenshot(self, output=None):
        only = ("-o", output) if output else ()
        return Image.open(io.BytesIO(self.run("grim", *only, "-t", "ppm", "-", text=False)))

    def press(self, key):
        """The keyboard lasts for one call, so the windows get a moment to notice it."""
        require("wtype")
        self.run("wtype", "-s", "500", "-k", key, "-s", "200")


@contextlib.contextmanager
def sway(folder, outputs=1, inside=None):
    """`inside` is an X server."""
    backend = {"WLR_BACKENDS": "headless", "WLR_HEADLESS_OUTPUTS": str(outputs)}
    if inside:
        with inside.connect() as connection:  # sway uses these only if they exist already.
            for atom in ("WM_PROTOCOLS", "WM_DELETE_WINDOW"):
                connection.intern_atom(atom)
        backend = {"WLR_BACKENDS": "x11", "WLR_X11_OUTPUTS": str(outputs), **inside.variables}
    # pytest's own folders are closed to other users, and too long for a socket's name.
    with tempfile.TemporaryDirectory(prefix="sway") as runtime, Sway(folder) as rig:
        rig.serve(Path(runtime), backend)
        for name in [] if inside else rig.outputs():
            rig.command(f"output {name} mode --custom 480x360")
        if inside:
            rig.output_windows = _side_by_side(inside)
        yield rig


def _side_by_side(server):
    """Give each nested output 320×240 of the X screen, and return their windows."""
    with server.connect() as connection:
        children = connection.screen().root.query_tree().children
        windows = [child.id for child in children if child.get_attributes().map_state]
    for index, window in enumerate(windows):
        server.xdotool("windowsize", window, 320, 240, "windowmove", window, 320 * index, 0)
    return windows
