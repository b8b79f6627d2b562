"""What the maze is dressed in: themes, pictures and models. No GL."""
