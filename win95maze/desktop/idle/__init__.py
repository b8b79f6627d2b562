"""The idle watcher, for desktops that start no screensaver themselves.

It waits all day, so it loads no GL. The maze is a child process that lives only while it shows.
`watcher.py` has the loop, `overdue.py` keeps the lock on time, and each source of idleness has a
file. `rest.py` and `kwin.py` tell the wallpaper when to stop drawing.
"""
