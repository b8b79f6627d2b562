"""The exact refresh rates of X11's monitors, worked out from the timings of their modes."""

from ctypes import POINTER, Structure, c_char_p, c_int, c_uint, c_ulong, c_void_p
from typing import Any

from win95maze.desktop.display.monitors import Area

_INTERLACE, _DOUBLE_SCAN = 0x10, 0x20


class _Mode(Structure):
    _fields_ = (
        ("id", c_ulong),
        ("size", c_uint * 2),
        ("dot_clock", c_ulong),
        ("line_sync", c_uint * 2),
        ("dots_a_line", c_uint),
        ("skew", c_uint),
        ("frame_sync", c_uint * 2),
        ("lines", c_uint),
        ("name", c_char_p),
        ("name_length", c_uint),
        ("flags", c_ulong),
    )


class _Resources(Structure):
    _fields_ = (
        ("times", c_ulong * 2),
        ("crtc_count", c_int),
        ("crtcs", POINTER(c_ulong)),
        ("output_count", c_int),
        ("outputs", c_void_p),
        ("mode_count", c_int),
        ("modes", POINTER(_Mode)),
    )


class _Crtc(Structure):
    """The start of the record of a CRTC, which scans one part of the desktop out to a monitor."""

    _fields_ = (("time", c_ulong), ("area", c_int * 4), ("mode", c_ulong))


def refresh_rates(randr: Any, display: c_void_p, root: int) -> dict[Area, float]:
    """The hertz of each part of the desktop that a monitor shows. 0 where its mode has no clock."""
    randr.XRRGetScreenResourcesCurrent.restype = POINTER(_Resources)
    randr.XRRGetCrtcInfo.restype = POINTER(_Crtc)
    resources = randr.XRRGetScreenResourcesCurrent(display, c_ulong(root))
    if not resources:
        return {}
    found = resources.contents
    modes = {mode.id: mode for mode in found.modes[: found.mode_count]}
    rates: dict[Area, float] = {}
    for number in found.crtcs[: found.crtc_count]:
        if crtc := randr.XRRGetCrtcInfo(display, resources, c_ulong(number)):
            if mode := modes.get(crtc.contents.mode):
                rates.setdefault(Area(*crtc.contents.area), _hertz(mode))
            randr.XRRFreeCrtcInfo(crtc)
    randr.XRRFreeScreenResources(resources)
    return rates


def _hertz(mode: _Mode) -> float:
    dots: float = mode.dots_a_line * mode.lines
    if mode.flags & _DOUBLE_SCAN:
        dots *= 2
    if mode.flags & _INTERLACE:
        dots /= 2
    return float(mode.dot_clock / dots) if dots else 0.0
