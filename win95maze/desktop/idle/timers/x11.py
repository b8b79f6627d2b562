"""The idle timers of the X server, which xss-lock and light-locker follow, and xautolock's."""

from collections.abc import Callable

from win95maze.desktop.display.systems.x11_saver import ServerSaver
from win95maze.desktop.idle.timers.timer import Action, Timer, command
from win95maze.desktop.programs import running, value_after

_WHERE = "your power settings, or with xset"


def _request(method: Callable[[ServerSaver], None]) -> Callable[[], None]:
    def send() -> None:
        if server := ServerSaver.open():
            method(server)
            server.disconnect()

    return send


TURN_OFF = Action(_request(ServerSaver.power_down))


def timers() -> list[Timer]:
    found = [*_of_server(), *_of_xautolock()]
    return [timer for timer in found if timer.seconds]


def _of_server() -> list[Timer]:
    server = ServerSaver.open()
    if server is None:
        return []
    blank, cycle, off = server.blanking()[0], server.cycle_seconds(), server.power_down_seconds()
    server.disconnect()
    # With a notifier, xss-lock gives the user the saver's first cycle to come back.
    warns = any(word.startswith(("-n", "--notifier")) for word in running("xss-lock")[1:])
    start = Action(_request(ServerSaver.activate), cycle if warns else 0, locks=True)
    return [
        Timer(blank, "the screen blanks or locks", _WHERE, (start,)),
        Timer(off, "the screen turns off", _WHERE, (TURN_OFF,)),
    ]


def _of_xautolock() -> list[Timer]:
    words = running("xautolock")
    minutes = value_after(words, "-time") or "10"
    if not (words and minutes.isdecimal()):
        return []
    lock = Action(command("xautolock -locknow"), locks=True)
    return [Timer(60 * int(minutes), "the screen locks", "xautolock's -time", (lock,))]
