"""MATE: a theme, chosen through GSettings."""

from win95maze.install.places.settings import GSetting
from win95maze.install.plan import Change, Plan, Request
from win95maze.install.theme import theme_id, theme_plan, whole_minutes

_SCHEMA = "org.mate.screensaver"


def plan(request: Request) -> Plan:
    mode = GSetting(_SCHEMA, "mode")
    settings = [
        Change(GSetting(_SCHEMA, "themes"), f"['{theme_id(request)}']"),
        Change(mode, "'single'"),
        Change(GSetting(_SCHEMA, "idle-activation-enabled"), "true"),
    ]
    delay = GSetting("org.mate.session", "idle-delay")
    if request.timeout and delay.read():
        settings.append(Change(delay, whole_minutes(request.timeout)))
    return theme_plan(request, "mate-screensaver", settings if mode.read() else [])
