"""Living on a desktop: windows, noticing that the user is idle, and installing."""
