"""Where the .deb and the .rpm put us. They bring the menu entry and the system's saver entries."""

FOLDER = "/usr/lib/win95maze"
PYTHON = f"{FOLDER}/bin/python3"
SAVER = "/usr/libexec/xscreensaver/win95maze"
"""XScreenSaver, MATE and Xfce all run programs from this folder."""
SAVER_ID = "screensavers-win95maze"
"""What MATE and Xfce call the package's entry."""
