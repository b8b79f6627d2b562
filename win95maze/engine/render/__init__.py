"""Draws a Scene with OpenGL 3.3. It knows no mode, and never reads the time."""
