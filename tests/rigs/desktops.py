"""Logging in to six whole desktops, and what each calls its lock, its timer and its inhibitors."""

import contextlib
import time
from collections.abc import Callable
from typing import NamedTuple

from tests.rigs import x11
from tests.rigs.debian import PYTHON, USER_ID, Machine
from tests.rigs.waiting import wait_for

SIZE = (800, 600)
_OPEN_BUS = """<busconfig><type>system</type><listen>unix:path=/run/dbus/system_bus_socket</listen>
<policy context="default"><allow user="*"/><allow own="*"/><allow send_destination="*"/>
<allow receive_sender="*"/></policy></busconfig>"""
_INHIBIT = """
import signal
from jeepney import DBusAddress, new_method_call
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg
name, signature, body = {}
bus, where = open_dbus_connection(), DBusAddress("/" + name.replace(".", "/"), name, name)
unwrap_msg(bus.send_and_get_reply(new_method_call(where, "Inhibit", signature, body)))
signal.pause()
"""
# glfw's own fullscreen holds Wayland's idle inhibitor, as a video player's window does.
_FILM = """
import glfw, time
glfw.init()
window = glfw.create_window(800, 600, "film", glfw.get_primary_monitor(), None)
glfw.make_context_current(window)
while not time.sleep(0.2):
    glfw.swap_buffers(window), glfw.poll_events()
"""
_AS_A_BROWSER = _INHIBIT.format(("org.freedesktop.ScreenSaver", "ss", ("player", "film")))
_BY_THE_SESSION = _INHIBIT.format(("org.gnome.SessionManager", "susu", ("player", 0, "film", 8)))


class Desktop(NamedTuple):
    host: str
    start: Callable
    """Logs in, on a Machine."""
    prepare: str
    """A shell command that makes the desktop lock itself after a minute or so."""
    film: str
    """A Python program that inhibits idling until it is killed."""
    is_locked: str
    """A shell command that prints `true` while the lock screen is up."""


def _await(machine, name, bus="--session"):
    machine.run("gdbus", "wait", bus, "--timeout", 80, name)


def _session(machine, desktop, command, name, **variables):
    machine.variables |= {"XDG_CURRENT_DESKTOP": desktop, **variables}
    machine.run("dbus-update-activation-environment", "--all")
    machine.start("sh", "-c", command)
    _await(machine, name)


def _nested(machine, socket):
    """From here on, programs are the compositor's clients."""
    path = f"{machine.variables['XDG_RUNTIME_DIR']}/{socket}"
    wait_for(lambda: machine.run("find", path, "-type", "s", check=False) == path, "the compositor")
    del machine.variables["DISPLAY"]
    machine.variables |= {"WAYLAND_DISPLAY": socket, "XDG_SESSION_TYPE": "wayland"}


def _xfce(machine):
    variables = {"XDG_MENU_PREFIX": "xfce-", "XFCE_PANEL_MIGRATE_DEFAULT": "1"}
    _session(machine, "XFCE", "xfce4-session", "org.xfce.ScreenSaver", **variables)


def _cinnamon(machine):
    command = "cinnamon-session --session cinnamon"
    _session(machine, "X-Cinnamon", command, "org.cinnamon.Muffin.IdleMonitor")


def _gnome(machine):
    """The real gnome-session, with a shell that runs in a window in place of the usual one."""
    script = """
        mkdir -p /run/systemd/seats /run/share/gnome-session/sessions /run/share/applications
        printf '[GNOME Session]\\nName=Nested\\nRequiredComponents=nested-shell;\\n' \\
            >/run/share/gnome-session/sessions/nested.session
        sed 's/^Exec=.*/& --nested --wayland --wayland-display=nested/' \\
            /usr/share/applications/org.gnome.Shell.desktop \\
            >/run/share/applications/nested-shell.desktop
    """
    machine.run("sh", "-ec", script, as_root=True)
    # The shell has no lock screen unless it finds GNOME's display manager.
    manager = ("org.gnome.DisplayManager", "/org/gnome/DisplayManager/Manager")
    interface = "org.gnome.DisplayManager.Manager"
    machine.start("python3", "-m", "dbusmock", "--system", *manager, interface, as_root=True)
    _await(machine, manager[0], "--system")
    _mock(machine, *manager, "AddProperty", interface, "Version", "<'48.0'>")
    machine.run("gsettings", "set", "org.gnome.shell", "welcome-dialog-last-shown-version", "999")
    variables = {
        "XDG_DATA_DIRS": "/run/share:/usr/share",
        "XDG_SESSION_TYPE": "wayland",
        "MUTTER_DEBUG_DUMMY_MODE_SPECS": "{}x{}".format(*SIZE),
    }
    command = "/usr/libexec/gnome-session-binary --session=nested --disable-acceleration-check"
    _session(machine, "GNOME", command, "org.gnome.Shell", **variables)
    _nested(machine, "nested")
    search = ("find", machine.variables["XDG_RUNTIME_DIR"], "-name", ".mutter-Xwaylandauth.*")
    machine.xwayland = {"DISPLAY": ":0", "XAUTHORITY": wait_for(lambda: machine.run(*search))}


def _kde_x11(machine):
    command = "kwriteconfig6 --file startkderc --group General --key systemdBoot false"
    machine.run(*command.split())
    _session(machine, "KDE", "startplasma-x11", "org.kde.plasmashell")


def _kde_wayland(machine):
    """KWin in a window has no session manager, so we run the autostart entries as that would."""
    command = "kwin_wayland --x11-display :9 --width {} --height {} --socket nested".format(*SIZE)
    variables = {"KDE_SESSION_VERSION": "6", "KDE_FULL_SESSION": "true", "KWIN_COMPOSE": "Q"}
    _session(machine, "KDE", command, "org.kde.KWin", XDG_MENU_PREFIX="plasma-", **variables)
    _nested(machine, "nested")
    machine.variables["QT_QPA_PLATFORM"] = "wayland"
    command = "/usr/lib/*/libexec/org_kde_powerdevil & plasmashell"
    _session(machine, "KDE", command, "org.kde.plasmashell")
    machine.start("sh", "-c", "find .config/autostart -name '*.desktop' -exec gio launch {} ';'")


def _labwc(machine):
    machine.start("env", "WLR_BACKENDS=x11", "WLR_RENDERER=pixman", "labwc")
    _nested(machine, "wayland-0")
    machine.variables["XDG_CURRENT_DESKTOP"] = "labwc:wlroots"  # As it tells its own children.
    machine.start("sh", "-c", "swaybg --color '#206080' & waybar")
    with machine.screen.connect() as connection:
        root = connection.screen().root
        [window] = wait_for(
            lambda: [
                each for each in root.query_tree().children if each.get_attributes().map_state
            ],
            "labwc's window",
        )
    machine.screen.xdotool("windowsize", window.id, *SIZE)


def _is_active(name):
    path = "/" + name.replace(".", "/")
    return f"gdbus call --session --dest {name} --object-path {path} --method {name}.GetActive"


_KDE_LOCK = "printf '[Daemon]\\nTimeout=1\\nLockGrace=0\\n' >.config/kscreenlockerrc"
DESKTOPS = {
    "xfce": Desktop(
        "xfce",
        _xfce,
        "xfconf-query -c xfce4-screensaver -p /lock/saver-activation/delay -n -t int -s 1",
        _INHIBIT.format(("org.xfce.ScreenSaver", "ss", ("player", "film"))),
        "pgrep -f xfce4-screensaver-dialo[g] && echo true",
    ),
    "cinnamon": Desktop(
        "cinnamon",
        _cinnamon,
        "gsettings set org.cinnamon.desktop.session idle-delay 40",
        _BY_THE_SESSION,
        _is_active("org.cinnamon.ScreenSaver"),
    ),
    "gnome": Desktop(
        "gnome",
        _gnome,
        "gsettings set org.gnome.desktop.session idle-delay 40",
        _BY_THE_SESSION,
        _is_active("org.gnome.ScreenSaver"),
    ),
    "kde-x11": Desktop(
        "kde", _kde_x11, _KDE_LOCK, _AS_A_BROWSER, _is_active("org.freedesktop.ScreenSaver")
    ),
    "kde-wayland": Desktop(
        "kde", _kde_wayland, _KDE_LOCK, _AS_A_BROWSER, _is_active("org.freedesktop.ScreenSaver")
    ),
    "labwc": Desktop(
        "wayland",
        _labwc,
        "mkdir -p .config/labwc; "
        "echo \"swayidle -w timeout 40 'swaylock -f' &\" >.config/labwc/autostart",
        _FILM,
        "pgrep -x swaylock && echo true",
    ),
}


def _mock(machine, name, path, method, *arguments):
    where = ("--system", "--dest", name, "--object-path", path)
    machine.run(
        "gdbus", "call", *where, "--method", f"org.freedesktop.DBus.Mock.{method}", *arguments
    )


def set_on_battery(machine, on):
    upower = ("--system", "--dest", "org.freedesktop.UPower")
    method = ("--method", "org.freedesktop.DBus.Properties.Set", "org.freedesktop.UPower")
    path = ("--object-path", "/org/freedesktop/UPower")
    machine.run("gdbus", "call", *upower, *path, *method, "OnBattery", f"<{str(on).lower()}>")


def _boot(machine):
    """The buses, and stand-ins for logind and UPower, which need a real boot."""
    runtime = machine.variables["XDG_RUNTIME_DIR"]
    script = f"""
        mkdir -p /run/dbus; install -d -o tester -m 700 {runtime}
        echo '{_OPEN_BUS}' >/run/bus.conf; dbus-daemon --config-file=/run/bus.conf --fork
    """
    machine.run("sh", "-ec", script, as_root=True)
    machine.variables["DBUS_SYSTEM_BUS_ADDRESS"] = "unix:path=/run/dbus/system_bus_socket"
    for template, name in (
        ("upower", "org.freedesktop.UPower"),
        ("logind", "org.freedesktop.login1"),
    ):
        machine.start("python3", "-m", "dbusmock", "--system", "--template", template, as_root=True)
        _await(machine, name, "--system")
    session = ("c1", "seat0", USER_ID, "tester", "true")
    _mock(machine, "org.freedesktop.login1", "/org/freedesktop/login1", "AddSession", *session)
    machine.variables |= {
        "DBUS_SESSION_BUS_ADDRESS": f"unix:path={runtime}/bus",
        **{"XDG_SESSION_ID": "c1", "XDG_SESSION_TYPE": "x11"},
        **{"NO_AT_BRIDGE": "1", "GTK_A11Y": "none", "QT_QUICK_BACKEND": "software"},
    }
    machine.run("dbus-daemon", "--session", "--fork", f"--address=unix:path={runtime}/bus")


@contextlib.contextmanager
def logged_in(name, folder, home):
    """A new machine with a new X server, on which the user has just logged in to this desktop."""
    with x11.xvfb(folder, SIZE) as screen:
        machine = Machine(screen, home)
        machine.xwayland = {}
        machine.play_film = lambda: machine.start(PYTHON, "-c", DESKTOPS[name].film)
        try:
            _boot(machine)
            DESKTOPS[name].start(machine)
            time.sleep(5)  # For the panels and the autostart entries.
            yield machine
        finally:
            (folder / "machine.log").write_text(machine.init.output)
            screen.screenshot().save(folder / "last.png")
            # As a logout does. Xfce's settings daemon saves only then.
            machine.run("sh", "-c", "pkill -U tester; sleep 2", as_root=True)
            machine.init.stdin.close()
            machine.init.wait(30)
            machine.init.stdout.close()
