"""`win95maze settings`: the control panel."""

import argparse
import contextlib

from win95maze.base.folders import config_file
from win95maze.settings.load import add_settings, flag_values


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_settings(parser)
    parser.epilog = "Any flag of `win95maze help options` starts the dialog with that value."


def run(arguments: argparse.Namespace) -> None:
    flags = flag_values(arguments)
    from win95maze.apps import loop
    from win95maze.apps.panel.dialog import TITLE, WINDOW_SIZE, SettingsDialog
    from win95maze.desktop.display.window import SystemClipboard, Window
    from win95maze.settings.draft import Draft
    from win95maze.ui.gui import Gui

    draft = Draft(arguments.config or config_file(), flags)
    with Window(TITLE, WINDOW_SIZE, scaled=True) as window:
        window.keep_on_monitor()
        gui = Gui(window.screen.gl, SystemClipboard())
        dialog = SettingsDialog(window.screen, gui, lambda: window.scale, draft)
        with contextlib.closing(dialog):
            loop.run(window, dialog, None)
