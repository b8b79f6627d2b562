"""Reading a user's 3D model."""
