"""`win95maze play`: menus, input, saves and scores around the games in `modes`."""
