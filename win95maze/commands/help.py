"""`win95maze help`: the front page, one command, or every option."""

import argparse
import textwrap

from win95maze.base.log import say
from win95maze.commands import COMMANDS, parser_of
from win95maze.settings.kinds import Location
from win95maze.settings.schema import OPTIONS, flag_of

_FRONT_PAGE = """\
usage: win95maze [COMMAND] [OPTION ...]

The Windows 95 3D Maze screensaver. With no command, it runs in a window.

examples:
  win95maze --fullscreen                      on every monitor, until any input
  win95maze --preset garden                   a hedge maze under the sky
  win95maze --theme stone --lighting modern   a castle by lamplight
  win95maze --pictures ~/Pictures             your photos on the walls
  win95maze frame                             a photo frame, until Esc
  win95maze install                           make it your screensaver
  win95maze install --wallpaper               make it your live wallpaper
  win95maze render maze.gif --seconds 5       a clip to share

commands:
{commands}

commonest options:
{options}

`win95maze help COMMAND` explains a command.
`win95maze help options` lists every option."""
_COMMONEST = ("preset", "theme", "lighting", "pictures", "size", "speed", "map", "maze", "seed")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "topic",
        nargs="?",
        choices=[*COMMANDS, "options"],
        metavar="TOPIC",
        help="a command, or `options` for every option",
    )


def run(arguments: argparse.Namespace) -> None:
    if arguments.topic == "options":
        say(_options_page())
    elif arguments.topic:
        say(parser_of(arguments.topic).format_help().rstrip())
    else:
        commands = (f"  {command:12}{job}" for command, job in COMMANDS.items())
        flags = {name: f"{flag_of(name)} {OPTIONS[name].kind.placeholder}" for name in _COMMONEST}
        options = (f"  {flag:19}{OPTIONS[name].help}" for name, flag in flags.items())
        say(_FRONT_PAGE.format(commands="\n".join(commands), options="\n".join(options)))


def _options_page() -> str:
    parser = parser_of(None)
    parser.usage = "win95maze [COMMAND] [OPTION ...]"
    parser.description = "Each option from --preset on is also a key in config.toml, with _ for -."
    kinds = dict.fromkeys(option.kind for option in OPTIONS.values())
    parser.epilog = "\n".join(
        textwrap.fill(
            f"built-in {kind.built_ins.partition('/')[0]}: {', '.join(kind.names)}",
            78,
            subsequent_indent="  ",
            break_on_hyphens=False,
        )
        for kind in kinds
        if isinstance(kind, Location) and kind.built_ins
    )
    return parser.format_help().rstrip()
