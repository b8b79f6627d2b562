"""The games: one file of rules each, listed in `table.py`, and their saves and scores."""
