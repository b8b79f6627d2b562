"""The rules of the screensaver: make a maze, walk it to the exit, and begin again."""
