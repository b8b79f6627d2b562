"""Installing and uninstalling the screensaver, the wallpaper and the menu entry.

Each module in `hosts/`, like `wallpaper` and `menu`, looks at the machine and returns a Plan: the
value that each of some resources (a file, a desktop setting, a background process) should hold. It
changes nothing itself. `installer` compares the plan with what the resources hold now. That
difference is the dry run, the work to do, and what `checkup` reports. The old values go into a
Record, which is all that `uninstall` needs. `text/` reads and writes other programs' formats.
"""
