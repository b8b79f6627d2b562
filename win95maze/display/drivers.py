"""Telling a graphics card's driver from one that draws with the CPU."""

_SOFTWARE = ("llvmpipe", "softpipe", "swrast", "swiftshader", "software", "basic render")


def is_software(gl_renderer: str) -> bool:
    return any(name in gl_renderer.lower() for name in _SOFTWARE)
