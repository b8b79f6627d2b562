"""Dialogs and menus in the grey bevelled look of 1995. `gui.py` says how to write one."""
