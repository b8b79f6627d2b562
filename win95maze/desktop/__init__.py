"""Desktop integration: windows, detecting that the user is idle, and installing."""
