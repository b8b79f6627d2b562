"""Reading a user's 3D model. Each format's reader gives Parts, from which one Mesh is built."""
