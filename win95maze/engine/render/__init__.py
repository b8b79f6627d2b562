"""Draws a Scene with OpenGL 3.1 or later. It knows no mode, and never reads the time."""
