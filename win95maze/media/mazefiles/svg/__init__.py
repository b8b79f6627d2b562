"""SVG: `walls.py` reads a maze from the shapes that a file shows, and `writer.py` draws one."""
