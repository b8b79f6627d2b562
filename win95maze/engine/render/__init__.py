"""Draws a Scene with OpenGL 3.3. Knows no mode, and only `--clock` reads the time."""
