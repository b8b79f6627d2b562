"""The grid of walls, and how to generate, solve and measure one."""
