"""glfw, with the right one of its libraries loaded. Import it from here."""

import contextlib
import importlib.util
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from win95maze.base.errors import MachineError
from win95maze.desktop.display.server import wayland_socket


def wants_wayland() -> bool:
    if variant := os.environ.get("PYGLFW_LIBRARY_VARIANT"):
        return variant.lower() == "wayland"
    return wayland_socket() is not None


@contextlib.contextmanager
def _bundled_library() -> Iterator[None]:
    """Name the wheel's own library, or the import starts a Python process to try each candidate."""
    package = importlib.util.find_spec("glfw")
    variant = "wayland" if wants_wayland() else "x11"
    name = "libglfw.3.dylib" if sys.platform == "darwin" else f"{variant}/libglfw.so"
    library = Path(package.origin).parent / name if package and package.origin else None
    if "PYGLFW_LIBRARY" in os.environ or not library or not library.exists():
        yield
        return
    os.environ["PYGLFW_LIBRARY"] = str(library)
    try:
        yield
    finally:
        del os.environ["PYGLFW_LIBRARY"]


try:
    with _bundled_library():
        # Untyped, because its stubs are wrong about strings, null handles and native objects.
        glfw: Any = importlib.import_module("glfw")
        c_library: Any = glfw.library.glfw
except ImportError as error:
    raise MachineError(f"{error} Install GLFW 3.4 (on Debian: libglfw3).") from None

# glfw would print warnings. The calls that matter check their results instead.
glfw.ERROR_REPORTING = "ignore"
