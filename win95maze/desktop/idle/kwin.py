"""Which monitors are covered, on KDE's Wayland.

KWin asks even a covered window for frames, and lists its windows for no program but Plasma. So we
give it a script, which calls us whenever the answer changes.
"""

import contextlib
import os
import tempfile

from win95maze.desktop.idle.bus import Bus, address
from win95maze.desktop.idle.idle_source import SessionEndedError

_SCRIPTING = address("org.kde.KWin", "/Scripting", "org.kde.kwin.Scripting")
_NAME = "win95maze-wallpaper"
_SCRIPT = """
let last = "";
function covers(window) {
    if (window.pid == %(pid)d) return false;
    if (!window.normalWindow || window.minimized || window.hiddenByShowDesktop) return false;
    const within = (some, one) => some.length == 0 || some.includes(one);
    if (!within(window.desktops, workspace.currentDesktop)) return false;
    if (!within(window.activities, workspace.currentActivity)) return false;
    const room = workspace.clientArea(KWin.MaximizeArea, window), frame = window.frameGeometry;
    return frame.width >= room.width - 1 && frame.height >= room.height - 1
        && frame.x <= room.x + 1 && frame.y <= room.y + 1;
}
function tell(leaving) {
    const windows = workspace.windowList().filter(each => each !== leaving && covers(each));
    const names = windows.map(each => each.output.name).join("\\n");
    if (names != last) callDBus("%(bus)s", "/", "local.win95maze", "Covered", last = names);
}
const update = () => tell(null);
function follow(window) {
    for (const name of ["frameGeometry", "minimized", "desktops", "activities", "output",
                        "hiddenByShowDesktop"]) {
        if (window[name + "Changed"]) window[name + "Changed"].connect(update);
    }
    update();
}
workspace.windowList().forEach(follow);
workspace.windowAdded.connect(follow);
workspace.windowRemoved.connect(tell);
workspace.windowActivated.connect(update);
workspace.currentDesktopChanged.connect(update);
workspace.currentActivityChanged.connect(update);
"""


class KWinScript:
    """Our KWin script. On X11, and under any other compositor, it finds nothing covered."""

    def __init__(self, on_wayland: bool) -> None:
        self._bus = Bus("SESSION")
        self._covered: set[str] = set()
        self._files = contextlib.ExitStack()
        # A wallpaper that was killed has left its script.
        self._is_there = on_wayland and self._unload() is not None
        if self._is_there:
            # KWin reads it in its own time, so the file stays while we run.
            file = self._files.enter_context(tempfile.NamedTemporaryFile("w", suffix=".js"))  # noqa: SIM115
            print(_SCRIPT % {"pid": os.getpid(), "bus": self._bus.name}, file=file, flush=True)
            self._bus.received()  # The bus's own greeting.
            self._bus.call(_SCRIPTING, "loadScript", "ss", (file.name, _NAME))
            self._bus.call(_SCRIPTING, "start")

    def covered(self) -> set[str]:
        """The names of the covered monitors."""
        for body in self._bus.received() if self._is_there else ():
            if len(body) == 1 and isinstance(body[0], str):
                self._covered = set(body[0].splitlines())
        return self._covered

    def close(self) -> None:
        with self._files, contextlib.closing(self._bus), contextlib.suppress(SessionEndedError):
            self._unload()

    def _unload(self) -> object:
        return self._bus.call(_SCRIPTING, "unloadScript", "s", (_NAME,))
