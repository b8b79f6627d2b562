"""Hosts own the windows, their GL contexts and the input."""
