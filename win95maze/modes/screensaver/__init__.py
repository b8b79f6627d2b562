"""The rules of the screensaver: make a maze, furnish it, walk it to the exit, and begin again."""
