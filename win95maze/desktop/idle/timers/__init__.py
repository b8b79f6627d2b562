"""The desktop's own idle timers: when it dims, locks and turns off the screen.

`install` reads them to choose a wait that comes first. The watcher reads them at each start of the
maze, to run any that is overdue. Where the lock can't be promised, this raises MachineError.
"""

from win95maze.base.errors import MachineError
from win95maze.desktop.display.server import wayland_socket
from win95maze.desktop.idle.timers import daemons, desktops, omarchy, x11
from win95maze.desktop.idle.timers.timer import Timer
from win95maze.desktop.programs import current_desktops, running


def of_this_session() -> list[Timer]:
    names = current_desktops()
    if "x-cinnamon" in names or "cinnamon" in names:
        return desktops.cinnamon()
    if "kde" in names:
        return [*desktops.kde(), *(daemons.swayidle() if running("swayidle") else ())]
    if "gnome" in names and "budgie" not in names:
        return desktops.gnome()
    return of_other_wayland() if wayland_socket() else of_other_x11()


def of_other_wayland() -> list[Timer]:
    """The timers of a Wayland desktop that has no host of its own."""
    refuse_omarchys_saver()
    names = current_desktops()
    return [
        *(daemons.swayidle() if running("swayidle") else ()),
        *(daemons.hypridle() if running("hypridle") else ()),
        *([*desktops.xfce_saver(), *desktops.xfce_power()] if "xfce" in names else ()),
        *(desktops.cosmic() if "cosmic" in names else ()),
        *omarchy.timers(),
    ]


def of_other_x11() -> list[Timer]:
    """The timers of an X11 desktop that has no host of its own."""
    names = current_desktops()
    if "lxqt" in names:
        _refuse_lxqts_exemption()
    return [*x11.timers(), *(desktops.gnome() if "gnome" in names else ())]


def refuse_omarchys_saver() -> None:
    # Under the maze it gets no focus and ends at once, which restarts or cancels the lock's timer.
    if omarchy.saver_is_on():
        raise MachineError(
            "the maze won't start while Omarchy's own screensaver is on: together they keep the "
            "screen from locking.\nTurn that one off with: omarchy-toggle-screensaver"
        )


def _refuse_lxqts_exemption() -> None:
    # It would take the maze for a video, and its timer may lock, sleep or shut down.
    power = desktops.IniFile("lxqt/lxqt-powermanagement.conf")
    keys = ("enableIdlenessWatcher", "disableIdlenessWhenFullscreen")
    if all(power.number("General", key, 0) for key in keys):
        raise MachineError(
            "the maze won't start while LXQt ignores idleness under a fullscreen window: the "
            "screen would never lock.\nUntick that option in Power Management, under Idle."
        )
