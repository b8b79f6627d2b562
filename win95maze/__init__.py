"""The Windows 95 3D Maze screensaver.

The `win95maze` command is the public interface. This package exports nothing: every module in it
is internal and may change.
"""

__all__: list[str] = []
