"""Displays: a window, every monitor, a host's window or none. Each owns its GL and its input."""
