"""The grid of walls, and how to make, solve, read and write one."""
