import contextlib

import psutil


def children_running(word, parent=None):
    """The children of a process, or of this one, that have a word in their command."""
    found = []
    for child in psutil.Process(parent).children():
        with contextlib.suppress(psutil.NoSuchProcess):
            if word in child.cmdline():
                found.append(child)
    return found
