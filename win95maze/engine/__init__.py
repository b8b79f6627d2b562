"""The maze, motion through it, themes, and drawing. It knows no mode, user's file or desktop."""
