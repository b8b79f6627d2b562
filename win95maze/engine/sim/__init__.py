"""Motion through a maze, and the Scene that describes it. No clock and no GL."""
