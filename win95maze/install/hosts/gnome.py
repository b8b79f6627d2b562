"""GNOME has no screensavers, so our idle watcher starts at login."""

from win95maze.base.errors import MachineError
from win95maze.install.launcher import autostart, fullscreen_trial, launcher, launcher_path
from win95maze.install.places.services import Watcher
from win95maze.install.places.settings import GSetting
from win95maze.install.plan import NOT_A_LOCK, Change, Fault, Plan, Request
from win95maze.install.text.quoting import is_plain


def plan(request: Request) -> Plan:
    # This delay also locks the screen, so it is the user's to change.
    delay = GSetting("org.gnome.desktop.session", "idle-delay").read() or "0"
    blanks_after = int(delay.removeprefix("uint32 "))
    timeout, program = request.timeout_before([blanks_after]), launcher_path(request)
    # GLib looks for the program before it has undone the escapes in its name.
    command = [program] if is_plain(program) else ["/bin/sh", program]
    result = Plan(
        changes=[launcher(request), autostart("GNOME", [*command, "watch", "--timeout", timeout])],
        trial=fullscreen_trial(request),
        notes=[f"It starts after {timeout} idle seconds.", NOT_A_LOCK],
    )
    if _in_session():
        result.changes.append(Change(Watcher(str(program)), str(timeout)))
    else:
        result.faults.append(Fault("GNOME is not running here", "log in to GNOME"))
    if 0 < blanks_after <= timeout:
        cause = f"GNOME blanks the screen after {blanks_after} seconds, before the maze would start"
        remedy = "give a shorter --timeout, or a longer Screen Blank in Settings, Power"
        result.faults.append(Fault(cause, remedy))
    return result


def _in_session() -> bool:
    try:
        from win95maze.install.idle.mutter import MutterIdle  # Windows and macOS lack its library.

        MutterIdle().close()
    except (ImportError, MachineError):
        return False
    return True
