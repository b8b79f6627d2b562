"""The schema as command-line flags. They arrive as text; `load` checks them."""

import argparse
from pathlib import Path

from win95maze.settings.kinds import Switch
from win95maze.settings.schema import OPTIONS, Settings, flag_of, spell

_SCREENSAVER_GROUPS = ("Maze", "Walk", "Look", "Display")


def add_settings(
    parser: argparse.ArgumentParser, shown: tuple[str, ...] = _SCREENSAVER_GROUPS
) -> None:
    """Accept every option, and list in the help those of the `shown` groups."""
    parser.add_argument("--config", type=Path, metavar="FILE", help="use this config.toml")
    groups = {title: parser.add_argument_group(title.lower()) for title in shown}
    defaults = Settings()
    for name, option in OPTIONS.items():
        group, default = groups.get(option.group, parser), getattr(defaults, name)
        if isinstance(option.kind, Switch):
            action = group.add_argument(flag_of(name), action=argparse.BooleanOptionalAction)
            action.help = f"{option.help} (default: {'on' if default else 'off'})"
        else:
            action = group.add_argument(flag_of(name), metavar=option.kind.placeholder)
            default = option.unset or spell(default)
            action.help = f"{option.help}: {option.kind.wanted} (default: {default})"
        if option.group not in shown:
            action.help = argparse.SUPPRESS
