"""`win95maze play`: the menus, the HUD and the pages around the games."""
