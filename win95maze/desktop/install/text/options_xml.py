"""The settings schema as the XML from which XScreenSaver builds a page of options.

A control that is left at its default adds no flag, so `config.toml` still decides that option.
"""

from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from win95maze.settings.kinds import Choice, Folders, Location, Number, Switch
from win95maze.settings.schema import OPTIONS, Settings, flag_of, spell

_COLUMNS = (("Maze", "Display"), ("Walk", "Look"), ("Photos",))
_WINDOW_ONLY = ("resolution", "monitors")  # XScreenSaver makes the windows, one a monitor.
_DESCRIPTION = """
The Windows 95 3D Maze: brick walls, rats, and solids that turn you upside down.

Options left as they are here come from "win95maze settings".
"""


def options_xml() -> str:
    page = Element("screensaver", name="win95maze", _label="Win95 Maze", gl="yes")
    SubElement(page, "command", arg="--root")
    columns = SubElement(page, "hgroup")
    for groups in _COLUMNS:
        SubElement(columns, "vgroup").extend(
            _control(name)
            for name, option in OPTIONS.items()
            if option.group in groups and name not in _WINDOW_ONLY
        )
    SubElement(page, "_description").text = _DESCRIPTION
    ElementTree.indent(page)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(page, "unicode")}\n'


def _control(name: str) -> Element:
    option, flag, default = OPTIONS[name], flag_of(name), getattr(Settings(), name)
    labelled = {"id": name, "_label": option.label}
    match option.kind:
        case Switch():
            argument = {"arg-unset": f"--no-{flag[2:]}"} if default else {"arg-set": flag}
            return Element("boolean", labelled | argument)
        case Choice(names):
            return _menu(name, names)
        case Location() as location if name == "theme":
            return _menu(name, location.names)
        case Location() | Folders():
            return Element("file", labelled, arg=f"{flag} %")
        case Number(least, most) if default is not None:
            limits = {"low": spell(least), "high": spell(most)}
            ends = {"_low-label": spell(least), "_high-label": spell(most)}
            # A decimal point tells XScreenSaver that the number needn't be whole.
            slider = labelled | limits | ends | {"type": "slider", "default": str(default)}
            return Element("number", slider, arg=f"{flag} %")
        case _:
            return Element("string", labelled, arg=f"{flag} %")


def _menu(name: str, choices: tuple[str, ...]) -> Element:
    option = OPTIONS[name]
    default = getattr(Settings(), name) or option.unset
    menu = Element("select", id=name)
    for choice in dict.fromkeys((default, *choices)):
        item = SubElement(menu, "option", id=choice, _label=f"{option.label}: {choice}")
        if choice != default:
            item.set("arg-set", f"{flag_of(name)} {choice}")
    return menu
