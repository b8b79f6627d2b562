"""Seeing the maze in a picture: its colours, its margin, its lattice, and the best reading."""
