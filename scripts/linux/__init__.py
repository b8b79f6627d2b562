"""The Linux packages. `build_linux.py` is the way in."""
