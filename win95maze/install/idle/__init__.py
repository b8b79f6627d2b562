"""The idle watcher, for systems that start no screensaver of ours: GNOME and macOS.

It waits all day, so it loads no GL. The maze is a child process that lives only while it shows.
"""
