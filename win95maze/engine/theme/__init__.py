"""What a theme is, the built-in themes, and the Look that the renderer draws with."""
