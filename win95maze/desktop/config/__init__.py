"""Other programs' settings, which the watcher reads and an install also writes."""
