"""The parts of the Windows installer, which `build_windows.py` puts together."""
