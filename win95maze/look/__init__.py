"""How the maze looks: themes, and the user's images, photos and models, decoded and checked."""
