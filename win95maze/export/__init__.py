"""Frames into files: one writer a format, each of which holds one frame at a time."""
