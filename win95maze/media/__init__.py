"""Users' files, read and checked: images, themes, photos, models and mazes."""
