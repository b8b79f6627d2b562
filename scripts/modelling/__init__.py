"""The landmarks and the worlds' solids: meshes with a colour at each vertex, modelled by code."""
